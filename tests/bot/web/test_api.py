import asyncio
import gzip
import io
import json
import tempfile
import threading
from contextlib import AsyncExitStack

import pytest
from aiohttp import FormData, web
from aiohttp.test_utils import TestClient, TestServer

from bot.exports.limits import MAX_UPLOAD_BYTES
from bot.settings import Settings
from bot.web.app import MOST_REQUESTS, create_app
from summarizer.options import Engine
from summarizer.pipeline import Summarizer
from tests.support.exports import SAMPLES, TRIP, trip_repeated

TOKEN = "a token for these tests"
CHAT = TRIP.read_bytes()


@pytest.fixture
async def serve():
    """Always on loopback, whatever address the settings name."""

    async def ok(_):
        return web.Response(text="ok")

    async def start(summarizer=None, **settings):
        app = create_app(Settings(**settings), summarizer or Summarizer(Engine.TEXTRANK))
        app.add_routes([web.get("/healthz", ok), web.get("/metrics", ok)])
        return await stack.enter_async_context(TestClient(TestServer(app, host="127.0.0.1")))

    async with AsyncExitStack() as stack:
        yield start


def form(*files, **fields):
    data = FormData(fields, default_to_multipart=True)
    for name, content in files:
        data.add_field("file", io.BytesIO(content), filename=name)
    return data


async def test_a_posted_file_gives_the_digest(serve):
    response = await (await serve()).post("/api/summarize?last=40", data=CHAT)
    digest = await response.json()
    assert (response.status, digest["language"], digest["messages"]) == (200, "ko", 40)
    assert any(topic["summary"] for topic in digest["topics"])


async def test_a_form_carries_files_and_options_and_never_reaches_the_disk(serve, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "/no such folder")
    files = [(name, (SAMPLES / name).read_bytes()) for name in ("slack_export.zip", "kakao_macos.csv")]
    padded = ("long.txt", b"a: b\n" + b"\n" * 90_000 + (b"a: " + b"b" * 9_000 + b"\n") * 300)
    response = await (await serve()).post("/api/summarize", data=form(*files, padded, chat="개발-공지"))
    assert (await response.json())["last"] == "2025-06-11T17:10:30+09:00"


@pytest.mark.parametrize(
    ("query", "body", "kind", "words"),
    [
        ("", b"", "empty", "is empty"),
        ("?language=ko", b"hello", "unknown", "알 수 없는 형식"),
        ("", (SAMPLES / "slack_export.zip").read_bytes(), "which_chat", "개발-공지"),
        ("?last=0", CHAT, "option", "'last'"),
        ("?lsat=3", CHAT, "option", "'lsat'"),
        ("?since=soon", CHAT, "moment", "'soon'"),
    ],
    ids=range(6),
)
async def test_a_mistake_gets_a_sentence(serve, query, body, kind, words):
    response = await (await serve()).post(f"/api/summarize{query}", data=body)
    answer = await response.json()
    assert (response.status, answer["kind"]) == (400, kind)
    assert words in answer["error"]


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("multipart/form-data", b"a: b"),
        ("multipart/form-data; boundary=x", b"a: b"),
        (
            "multipart/form-data; boundary=x",
            b'--x\r\nContent-Disposition: form-data; name="file"\r\n\r\na: b',
        ),
        ("multipart/form-data; boundary=x", b"--x--\r\n"),
    ],
)
async def test_a_damaged_form_is_refused(serve, content_type, body):
    response = await (await serve()).post("/api/summarize", data=body, headers={"Content-Type": content_type})
    assert (response.status, (await response.json())["kind"]) == (400, "request")


async def test_an_upload_that_is_too_large_is_refused_before_it_is_sent(serve):
    client = await serve()
    reader, writer = await asyncio.open_connection("127.0.0.1", client.port)
    size = MAX_UPLOAD_BYTES + 1
    writer.write(
        f"POST /api/summarize HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\n\r\n".encode()
    )
    assert b" 413 " in await reader.readline()
    writer.close()


async def test_a_compressed_upload_counts_at_its_full_size(serve, monkeypatch):
    monkeypatch.setattr("bot.web.uploads.MAX_UPLOAD_BYTES", 100_000)
    body = gzip.compress(b"a: b\n" * 100_000)
    response = await (await serve()).post("/api/summarize", data=body, headers={"Content-Encoding": "gzip"})
    assert response.status == 413


async def test_work_is_bounded_and_leaves_the_loop_free(serve):
    release = threading.Event()

    class Slow(Summarizer):
        def digest(self, *arguments, **options):
            release.wait(60)
            return super().digest(*arguments, **options)

    client = await serve(Slow(Engine.TEXTRANK))
    posts = [
        asyncio.ensure_future(client.post("/api/summarize", data=CHAT)) for _ in range(MOST_REQUESTS + 1)
    ]
    refused = await next(asyncio.as_completed(posts))
    assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
    assert (await client.get("/healthz")).status == 200
    release.set()
    assert sorted(response.status for response in await asyncio.gather(*posts)) == [200] * MOST_REQUESTS + [
        503
    ]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "127.0.0.1.example.com"},
        {"Origin": "https://example.com"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        {"X-Forwarded-For": "192.0.2.1"},
    ],
    ids=json.dumps,
)
async def test_other_sites_and_proxies_are_refused(serve, headers):
    client = await serve()
    assert (await client.post("/api/summarize", data=CHAT, headers=headers)).status == 403
    assert (await client.get("/metrics", headers=headers)).status == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "localhost:8080", "Origin": "http://localhost:8080"},
        {"Host": "[::1]:8080"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
    ids=json.dumps,
)
async def test_this_machines_browser_may_open_the_page(serve, headers):
    response = await (await serve()).get("/", headers=headers)
    assert response.status == 200
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


async def test_on_another_address_everything_but_health_is_closed_without_a_token(serve, caplog):
    client = await serve(http_host="0.0.0.0")
    assert [(await client.get(path)).status for path in ("/", "/metrics", "/healthz")] == [403, 403, 200]
    assert "YOYAK_HTTP_TOKEN" in caplog.text


@pytest.mark.parametrize(
    ("authorization", "status"), [("", 401), ("Bearer wrong", 401), (TOKEN, 401), (f"Bearer {TOKEN}", 200)]
)
async def test_the_token_opens_the_page_the_api_and_the_metrics(serve, authorization, status):
    client = await serve(http_host="0.0.0.0", http_token=TOKEN)
    headers = {"Authorization": authorization, "Host": "yoyak.example"}
    assert (await client.get("/", headers=headers)).status == status
    assert (await client.get("/metrics", headers=headers)).status == status
    assert (await client.post("/api/summarize", data=CHAT, headers=headers)).status == status
    assert (await client.get("/healthz")).status == 200


async def test_only_the_pages_own_files_are_served(serve):
    client = await serve()
    assert (await client.get("/static/main.js")).content_type == "text/javascript"
    assert (await client.get("/static/..%2Fapp.py")).status == 404


async def test_the_page_opens_a_long_chat_at_its_latest_period(serve):
    body = trip_repeated(3, days_apart=60)
    answer = await (await (await serve()).post("/page/digest?latest=true", data=body)).json()
    assert [period["label"] for period in answer["periods"]] == ["Nov 2026", "Jan 2027", "Mar 2027"]
    assert {row[0][:10] for row in answer["messages"]} == {"2027-03-19"}


async def test_the_page_opens_a_busy_chat_at_its_last_day(serve):
    body = trip_repeated(30, days_apart=0.25)
    answer = await (await (await serve()).post("/page/digest?latest=true", data=body)).json()
    assert len(answer["messages"]) == answer["periods"][-1]["count"] < 400
    assert {row[0][:10] for row in answer["messages"]} == {answer["periods"][-1]["since"]}
