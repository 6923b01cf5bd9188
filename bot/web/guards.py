"""Who may use the page: this machine's own browser, or else whoever has the access token."""

import hmac
import ipaddress
import re

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bot.settings import Settings
from bot.web.refusal import Refusal

TOKEN_NEEDED = (
    "The page and the metrics are closed to other machines until YOYAK_HTTP_TOKEN is set to a secret "
    "of at least 16 characters."
)
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+))(?::[0-9]{1,5})?")
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
_SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def guard(settings: Settings, lock_screen: Handler) -> Middleware:
    """`lock_screen` answers a browser that opens the page without the token, so that it can ask for it."""
    token = settings.http_token.get_secret_value().strip() if settings.http_token else None

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.path == "/healthz":
            return await handler(request)
        _refuse_other_sites(request)
        if token is None:
            _refuse_other_machines(request, settings.http_host)
        elif not _bears(request, token) and request.match_info.route.name != "asset":
            if request.path == "/":
                return await lock_screen(request)
            raise Refusal(401, "token", "Send YOYAK_HTTP_TOKEN as the header 'Authorization: Bearer TOKEN'.")
        return await handler(request)

    return check


async def add_safety_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_SAFETY_HEADERS)


def _refuse_other_sites(request: web.Request) -> None:
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    if site is None:
        # Browsers leave Sec-Fetch-Site out over plain HTTP, except to loopback.
        foreign = origin is not None and origin.partition("://")[2].lower() != request.host.lower()
    else:
        follows_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        foreign = site not in ("same-origin", "none") and not (follows_link and request.path == "/")
    if foreign:
        raise Refusal(403, "origin", "Requests from other sites are refused. Open yoyak's own page.")


def _refuse_other_machines(request: web.Request, listening_on: str) -> None:
    if not is_loopback(listening_on) or any(name in request.headers for name in _PROXY_HEADERS):
        raise Refusal(403, "closed", TOKEN_NEEDED)
    # Any site can point a name of its own at 127.0.0.1, and so become the page's origin.
    host = _HOST.fullmatch(request.host.lower())
    if not host or not is_loopback(host[1] or host[2]):
        raise Refusal(403, "host", "Open the page as localhost, or set YOYAK_HTTP_TOKEN to use another name.")


def _bears(request: web.Request, token: str) -> bool:
    scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
    same = hmac.compare_digest(offered.strip().encode(errors="replace"), token.encode(errors="replace"))
    return same and scheme.lower() == "bearer"
