"""The page in a real browser."""

import json
import re
import shutil
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest
import pytest_asyncio
from aiohttp.test_utils import TestServer
from playwright.async_api import async_playwright, expect

from bot.settings import Settings
from bot.web.app import create_app
from summarizer.digest import Point
from summarizer.options import Engine
from summarizer.pipeline import Summarizer
from tests.support.exports import SAMPLES, TRIP, trip_repeated

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PATIENCE = 120_000
PHONE = {"width": 360, "height": 740}

pytestmark = [
    pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on the PATH"),
    pytest.mark.asyncio(loop_scope="module"),
]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    expect.set_options(timeout=PATIENCE)
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=CHROMIUM)


@pytest_asyncio.fixture(loop_scope="module")
async def visit(browser):
    """Also fails on any script error, and on any request that leaves the server."""
    faults = []

    async def open_page(summarizer=None, token=None, locale="en-US", **options):
        app = create_app(Settings(http_token=token), summarizer or Summarizer(Engine.TEXTRANK))
        address = str((await stack.enter_async_context(TestServer(app, host="127.0.0.1"))).make_url("/"))
        context = await browser.new_context(locale=locale, timezone_id="Asia/Seoul", **options)
        context.set_default_timeout(PATIENCE)
        page = await (await stack.enter_async_context(context)).new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        await page.goto(address)
        await expect(page.locator("#lock" if token else "#start")).to_be_visible()
        return page

    async with AsyncExitStack() as stack:
        yield open_page
    assert not faults


async def upload(page, text):
    await page.set_input_files("#files", {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode()})


async def assert_cited(page, point):
    # A quotation can join several messages, of which the first gets the focus.
    opening = (await point.locator(".quote").first.text_content()).strip("“”…").split()[0]
    cited = page.locator(".message:focus")
    await expect(cited).to_have_class(re.compile("cited"))
    await expect(cited).to_contain_text(opening)
    await expect(cited).to_be_in_viewport()


async def test_upload_summarise_follow_a_citation_and_copy(visit):
    page = await visit(locale="ko-KR", permissions=["clipboard-read", "clipboard-write"])
    await page.set_input_files("#files", TRIP)
    await expect(page.locator(".coverage")).to_contain_text("메시지 88개")
    assert await page.locator(".chart .topic-1").count() > 0
    point = page.locator(".point:has(.quote)").last
    await point.click()
    await assert_cited(page, point)

    await page.get_by_role("button", name="요약 복사").click()
    await expect(page.get_by_role("status")).to_have_text("복사했어요")
    copied = await page.evaluate("() => navigator.clipboard.readText()")
    assert await point.locator(".quote").first.text_content() in copied

    await page.get_by_role("button", name="English").click()
    await expect(page.locator(".coverage")).to_contain_text("88 messages")


async def test_on_a_phone_the_keyboard_goes_to_the_source_and_back(visit):
    page = await visit(viewport=PHONE, color_scheme="dark")
    await page.get_by_role("button", name="Try an invented chat").press("Enter")
    await expect(page.locator("#digest h1")).to_be_focused()
    await expect(page.locator("#conversation")).to_be_hidden()
    for key in ("Tab", "Tab", "Enter"):
        await page.keyboard.press(key)
    await assert_cited(page, page.locator(".point").first)
    await page.keyboard.press("Escape")
    await expect(page.locator(".point").first).to_be_focused()
    await page.keyboard.press("Enter")
    await expect(page.locator("#digest")).to_be_hidden()
    await page.evaluate("() => history.back()")
    await expect(page.locator("#digest")).to_be_visible()
    widths = "() => [...document.querySelectorAll('html, main, #digest')].map(n => n.scrollWidth)"
    assert max(await page.evaluate(widths)) <= PHONE["width"]


async def test_the_next_chat_opens_at_its_top(visit):
    page = await visit(viewport=PHONE)
    await page.set_input_files("#files", TRIP)
    await page.locator("#digest footer").scroll_into_view_if_needed()
    await page.get_by_role("button", name="Another chat").click()
    await page.set_input_files("#files", TRIP)
    await expect(page.locator("#digest h1")).to_be_in_viewport()


async def test_one_of_several_chats_is_chosen(visit):
    page = await visit()
    await page.set_input_files("#files", SAMPLES / "slack_export.zip")
    await page.get_by_role("button", name="개발-공지").click()
    await expect(page.locator(".message")).to_have_count(4)
    await page.get_by_label("Chat", exact=True).select_option("random")
    await expect(page.locator("#digest h1")).to_have_text("random")


async def test_a_long_chat_is_read_period_by_period_or_whole(visit):
    page = await visit()
    await upload(page, trip_repeated(12, days_apart=31))
    coverage = page.locator(".coverage")
    await expect(coverage).to_contain_text("Oct 2027")
    await page.get_by_label("Earlier period").click()
    await expect(coverage).to_contain_text("Sep 2027")

    await page.get_by_label("Period", exact=True).select_option(label="Choose dates…")
    await page.get_by_label("To", exact=True).fill("2026-11-19T10:12")
    await page.get_by_role("button", name="Apply").click()
    await expect(coverage).to_contain_text("1 message ")

    await page.get_by_label("Period", exact=True).select_option(label="Whole chat")
    await expect(coverage).to_contain_text("1,056 messages")
    await page.locator(".chart g").last.click()
    await expect(page.locator(".message:focus")).to_have_attribute("data-index", str(11 * 88))
    await expect(page.locator(".message:focus")).to_be_in_viewport()
    drawn = await page.locator(".message").count()
    assert drawn < 500
    await page.evaluate("() => document.getElementById('conversation').scrollTo(0, 0)")
    await expect(page.locator(".message").nth(drawn)).to_be_attached()


async def test_pasted_markup_stays_text_and_a_mistake_is_explained(visit):
    page = await visit(locale="ko-KR")
    await page.fill("#text", "그냥 글")
    await page.get_by_role("button", name="요약하기").click()
    await expect(page.get_by_role("alert")).to_contain_text("알 수 없는 형식")
    markup = "<img src=x onerror=alert(1)><b>회의는 3시로 하자</b>"
    await page.fill("#text", f"[<i>가</i>] [오전 9:00] {markup}")
    await page.get_by_role("button", name="요약하기").click()
    await expect(page.locator(".message p")).to_have_text(markup)
    assert await page.locator("main img, main b, main i").count() == 0
    await expect(page.get_by_role("alert")).to_be_hidden()


async def test_a_dropped_folder_is_read(visit, tmp_path):
    day = [{"ts": "1749517205.000200", "user": "U1", "text": "배포는 3시에 합니다"}]
    (tmp_path / "out/공지").mkdir(parents=True)
    (tmp_path / "out/공지/2025-06-10.json").write_text(json.dumps(day))
    (tmp_path / "out/users.json").write_text(json.dumps([{"id": "U1", "real_name": "수아"}]))
    page = await visit()
    devtools = await page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path / "out")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        await devtools.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 300, "data": data})
    await expect(page.locator("#digest h1")).to_have_text("공지")
    await expect(page.locator(".speaker")).to_have_text("수아")


async def test_a_generated_sentence_looks_different_and_marks_all_its_sources(visit):
    class Writing(Summarizer):
        def digest(self, messages, **options):
            digest = super().digest(messages, **options)
            written = replace(digest.topics[0], points=(Point("강릉에 간다.", ("20", "22")),))
            return replace(digest, topics=(written, *digest.topics[1:]))

    page = await visit(Writing(Engine.TEXTRANK))
    await page.set_input_files("#files", TRIP)
    await page.locator(".generated").click()
    await expect(page.locator(".message.cited")).to_have_count(2)
    await expect(page.locator("#digest footer")).to_contain_text("A model wrote")


async def test_the_page_asks_for_the_token(visit):
    token = "열여섯 글자가 넘는 아주 긴 비밀 토큰"
    page = await visit(token=token)
    await page.get_by_label("Access token").fill("wrong")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert")).to_contain_text("not the token")
    await page.get_by_label("Access token").fill(token)
    await page.keyboard.press("Enter")
    await page.get_by_role("button", name="Try an invented chat").click()
    await expect(page.locator(".coverage")).to_contain_text("83 messages")
