import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

from tests.support.checkpoints import english_checkpoint, korean_checkpoint


@pytest.fixture(scope="session")
def korean_original(tmp_path_factory):
    return korean_checkpoint(tmp_path_factory.mktemp("korean"))


@pytest.fixture
def korean(korean_original, tmp_path):
    """A copy that the test may damage."""
    return shutil.copytree(korean_original, tmp_path / "korean")


@pytest.fixture(scope="session")
def english(tmp_path_factory):
    return english_checkpoint(tmp_path_factory.mktemp("english"))


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


class FakeHub(ThreadingHTTPServer):
    """The two routes of the Hugging Face hub that a download uses."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _HubHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.revisions = {}
        self.requests = []
        self.refusals = {}
        """A status for each path that ends in the key."""
        self.open = threading.Event()
        self.open.set()

    def publish(self, name, folder, **extra_files):
        files = {file.name: file.read_bytes() for file in folder.iterdir()} | extra_files
        commit = hashlib.sha1(str(len(self.revisions)).encode()).hexdigest()
        self.revisions[name, "main"] = self.revisions[name, commit] = commit, files
        return commit


class _HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, commit, body, status = self.server, "", b"", 200
        hub.requests.append(self.path)
        hub.open.wait()
        match self.path.strip("/").split("/"):
            case ["api", "models", owner, name, "revision", at] if (f"{owner}/{name}", at) in hub.revisions:
                commit, files = hub.revisions[f"{owner}/{name}", at]
                siblings = [{"rfilename": file} for file in files]
                body = json.dumps({"id": f"{owner}/{name}", "sha": commit, "siblings": siblings}).encode()
            case [owner, name, "resolve", at, file]:
                commit, files = hub.revisions[f"{owner}/{name}", at]
                body = files[file]
            case _:
                status = 401  # The hub's answer for a name that does not exist, too.
        self.send_response(
            next((code for end, code in hub.refusals.items() if self.path.endswith(end)), status)
        )
        self.send_header("X-Repo-Commit", commit)
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """This process and its children reach only this hub, and start with an empty download cache."""
    with FakeHub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "downloads"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "downloads"))
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield server
        server.open.set()
        server.shutdown()
