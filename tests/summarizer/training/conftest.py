import pytest

from tests.support.training import base_checkpoint, write_pairs


@pytest.fixture(autouse=True)
def one_cpu_thread(monkeypatch):
    import torch

    monkeypatch.setenv("YOYAK_DEVICE", "cpu")
    # `yoyak train` sets these two for its process; here they are put back afterwards.
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setenv("THP_MEM_ALLOC_ENABLE", "0")
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    return base_checkpoint(tmp_path_factory.mktemp("training") / "small-base")


@pytest.fixture
def pairs(tmp_path):
    return write_pairs(tmp_path / "pairs.jsonl")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"
