import shutil

import pytest
from huggingface_hub import constants, hf_hub_download

from summarizer.errors import YoyakError
from summarizer.generation.hub import fetch, find_local

NAME = "someone/chat-model"


def files_in(folder):
    return sorted(file.name for file in folder.iterdir())


def test_only_the_model_is_downloaded_and_only_once(hub, korean, cache):
    hub.publish(NAME, korean, **{"modeling.py": b"", "tf_model.h5": b"", "training_args.bin": b""})
    assert files_in(folder := fetch(NAME, cache)) == ["config.json", "pytorch_model.bin", "tokenizer.json"]
    hub.requests.clear()
    assert (fetch(NAME, cache), hub.requests) == (folder, [])


def test_a_large_file_shows_its_progress_in_the_log(hub, korean, cache, caplog, monkeypatch):
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 100_000)
    hub.publish(NAME, korean, **{"model.safetensors": bytes(10**7)})
    fetch(NAME, cache)
    assert len(caplog.messages) == 11
    assert caplog.messages[5] == f"{NAME} [##########          ] 50% of 10 MB"


def test_shards_of_the_preferred_format_are_downloaded(hub, korean, cache):
    shards = [
        "model-00001-of-00002.safetensors",
        "model-00002-of-00002.safetensors",
        "model.safetensors.index.json",
    ]
    hub.publish(NAME, korean, **{name: name.encode() for name in shards})
    assert files_in(fetch(NAME, cache)) == ["config.json", *shards, "tokenizer.json"]


def test_the_first_revision_stays_until_another_is_named(hub, korean, cache):
    first = hub.publish(NAME, korean)
    fetch(NAME, cache)
    second = hub.publish(NAME, korean)
    hf_hub_download(NAME, "config.json")  # Another program moves the shared cache on.
    assert fetch(NAME, cache).name == first
    shutil.rmtree(constants.HF_HUB_CACHE)
    assert fetch(NAME, cache).name == first
    assert fetch(f"{NAME}@{second}", cache).name == second


def test_a_model_that_another_program_downloaded_needs_no_hub(hub, korean, cache):
    commit = hub.publish(NAME, korean)
    for name in files_in(korean):
        hf_hub_download(NAME, name)
    hub.requests.clear()
    assert (fetch(NAME, cache).name, hub.requests) == (commit, [])


def test_a_broken_off_download_is_not_taken_for_a_model_and_is_finished_later(hub, korean, cache):
    hub.publish(NAME, korean)
    hub.refusals[".bin"] = 403
    with pytest.raises(YoyakError, match=NAME):
        fetch(NAME, cache)
    assert find_local(NAME, cache) is None
    hub.refusals.clear()
    assert files_in(fetch(NAME, cache)) == files_in(korean)


@pytest.mark.parametrize(
    ("status", "fix"), [(401, "check the name"), (403, "check the name"), (503, "try again")]
)
def test_a_refusal_is_not_retried(hub, cache, status, fix):
    hub.refusals[""] = status
    with pytest.raises(YoyakError, match=rf"does not serve {NAME} \(HTTP {status}\); {fix}"):
        fetch(NAME, cache)
    assert len(hub.requests) == 1


def test_a_hub_out_of_reach_is_named_as_such(hub, cache):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(YoyakError, match=f"Cannot download {NAME} .* check the network"):
        fetch(NAME, cache)


@pytest.mark.parametrize("name", ["./typo", "/no/such/folder", "a/b/c", "../model", "my model", "a/b@../c"])
def test_a_missing_folder_is_not_asked_of_the_hub(hub, cache, name):
    with pytest.raises(YoyakError, match="There is no folder"):
        fetch(name, cache)
    assert hub.requests == []


def test_what_holds_no_model_is_named(hub, cache, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    hub.publish(NAME, empty)
    with pytest.raises(YoyakError, match="holds no transformers model"):
        fetch(NAME, cache)
    with pytest.raises(YoyakError, match=r"has no config\.json"):
        fetch(str(empty), cache)
