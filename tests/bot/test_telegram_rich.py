from bot.telegram_rich import rich_message_text


def plain(text):
    return {"type": "plain", "text": text}


def test_the_bot_apis_blocks_become_lines():
    link = {"type": "url", "text": {"type": "bold", "text": "표"}, "url": "https://example.com"}
    blocks = [
        {"type": "heading", "text": ["회의 ", {"type": "custom_emoji", "alternative_text": "📌"}], "size": 1},
        {"type": "divider"},
        {"type": "list", "items": [{"label": "1.", "blocks": [{"type": "paragraph", "text": link}]}]},
        {
            "type": "table",
            "cells": [[{"text": "가"}, {"text": "나"}], [{"text": "1"}, {}]],
            "caption": "예산",
        },
        {
            "type": "details",
            "summary": "더",
            "blocks": [{"type": "mathematical_expression", "expression": "x"}],
        },
        {"type": "photo", "photo": [{"file_id": "a"}], "caption": {"text": "시안", "credit": "수아"}},
    ]
    lines = ["회의 📌", "1. 표 (https://example.com)", "가 | 나", "1 | ", "예산", "더", "x", "시안", "수아"]
    assert rich_message_text({"blocks": blocks}) == "\n".join(lines)


def test_the_exports_blocks_become_lines():
    link = {"type": "text_link", "href": "https://example.com", "text": plain("표")}
    blocks = [
        {"type": "paragraph", "text": {"type": "concat", "text": [plain("여기 "), link]}},
        {"type": "list", "items": [{"content": "text", "text": plain("하나"), "num": "1"}]},
        {"type": "table", "rows": [{"cells": [{"text": plain("가")}, {"text": plain("나")}]}]},
        {"type": "quote", "content": "text", "text": plain("인용"), "caption": {"type": "empty"}},
    ]
    assert rich_message_text({"blocks": blocks}) == "여기 표 (https://example.com)\n1 하나\n가 | 나\n인용"
