"""First use in real processes: two at once, killed halfway, and leaving early."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest

from summarizer.errors import YoyakError
from summarizer.generation.models import Models
from summarizer.options import DEFAULT_MODELS
from tests.support.checkpoints import KOREAN_LESSONS, best_sentences, convert_here, taught_sentences

SERVE = """
import json, sys
from pathlib import Path
from summarizer.generation.models import Models
from summarizer.message import Message

name, cache, turns = sys.argv[1:]
writer = Models({"ko": name}, Path(cache), device="cpu", wait=bool(turns)).writer_for("ko")
if turns:
    [[draft]] = writer.write([[Message("", None, *turn) for turn in json.loads(turns)]])
    print(json.dumps([draft.candidates[0], "torch" in sys.modules]))
else:
    sys.stdin.read()
"""
MESSAGES, SENTENCE = KOREAN_LESSONS[0]


def serve(name, cache, *, wait=True):
    turns = json.dumps([(message.speaker, message.text) for message in MESSAGES]) if wait else ""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", SERVE, str(name), str(cache), turns], text=True, **pipes)


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_two_first_uses_at_once_convert_once_and_neither_imports_torch(
    hub, korean, cache, tmp_path, monkeypatch
):
    hub.publish(DEFAULT_MODELS["ko"], korean)
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name in ("XDG_CACHE_HOME", "ORT_DISABLE_TELEMETRY"):
        monkeypatch.delenv(name, raising=False)
    processes = [serve(DEFAULT_MODELS["ko"], cache) for _ in range(2)]
    outputs, logs = zip(*(process.communicate(timeout=300) for process in processes), strict=True)
    assert list(map(json.loads, outputs)) == [[SENTENCE, False]] * 2
    assert "".join(logs).count("Converting") == 1
    assert not list(home.rglob("*onnxruntime*")), "ONNX Runtime's telemetry made its device id"


def test_leaving_or_being_killed_halfway_leaves_no_converter_and_no_half_model(korean, cache):
    for wait in (False, True):
        process = serve(korean, cache, wait=wait)
        [converter] = eventually(psutil.Process(process.pid).children)
        if wait:
            process.kill()
        process.communicate(timeout=120)
        assert process.returncode == (-9 if wait else 0)
        eventually(lambda converter=converter: has_ended(converter))
        assert not list(cache.rglob("*.onnx"))
    assert json.loads(serve(korean, cache).communicate(timeout=300)[0]) == [SENTENCE, False]
    assert len(list(cache.glob("converted/*/*"))) == 1


LEAVE_WHILE_OPENING = """
import sys, threading, time
from pathlib import Path
from summarizer.generation.models import Models

def slowly(frame, event, argument):
    if frame.f_code.co_name == "open_converted" and event in ("call", "return"):
        print(event, flush=True)
        opening.set()
        time.sleep(0.5)
    return slowly

opening = threading.Event()
threading.settrace(slowly)
Models({"ko": sys.argv[1]}, Path(sys.argv[2]), device="cpu", wait=False).writer_for("ko")
opening.wait(100)
"""


def test_an_exit_lets_a_runtime_finish_opening_its_files(korean, cache):
    convert_here(korean, cache)
    command = [sys.executable, "-c", LEAVE_WHILE_OPENING, korean, cache]
    assert subprocess.check_output(command, text=True, timeout=120).split() == ["call", "return"]


def test_a_damaged_cache_is_made_again(korean, cache):
    os.truncate(convert_here(korean, cache) / "decoder.weights", 100)
    writer = Models({"ko": str(korean)}, cache, device="cpu", wait=True, required=True).writer_for("ko")
    assert best_sentences(writer, KOREAN_LESSONS) == taught_sentences(KOREAN_LESSONS)


def test_damaged_weights_get_one_sentence(korean, cache):
    os.truncate(korean / "pytorch_model.bin", 100)
    with pytest.raises(YoyakError, match=r"^Cannot load the weights in .* name another model\.$"):
        Models({"ko": str(korean)}, cache, device="cpu", wait=True, required=True).writer_for("ko")
    assert not list(cache.glob("converted/*/*"))
