"""Why a request was not served, as JSON."""

import json

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.exports import Problem
from summarizer.errors import YoyakError


class Refusal(YoyakError):
    def __init__(self, status: int, kind: str, text: str) -> None:
        super().__init__(text)
        self.status = status
        self.kind = kind


_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "5"}}


@web.middleware
async def explain_refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as refusal:
        status, kind, text = refusal.status, refusal.kind, str(refusal)
    except Problem as problem:
        status, kind, text = 400, problem.kind, problem.in_language(request.query.get("language", "en"))
    except YoyakError as error:
        status, kind, text = 500, "failed", str(error)
    body = json.dumps({"error": text, "kind": kind}, ensure_ascii=False).encode(errors="replace")
    return web.json_response(body=body, status=status, headers=_HEADERS.get(status))
