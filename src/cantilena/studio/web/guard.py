"""Turning away other sites, strangers and oversized requests before any route sees them."""

from fastapi import HTTPException, Request
from fastapi.responses import RedirectResponse, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cantilena.studio.web.access import Access
from cantilena.studio.web.problems import problem

MAX_BODY_BYTES = 10 * 2**20
_TOO_LARGE = f"this is over the limit of {MAX_BODY_BYTES // 2**20} MB; send something smaller"
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "font-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        return await (self._answer(Request(scope)) or self.app)(scope, counted, with_headers)

    def _answer(self, request: Request) -> Response | None:
        """The reply to a request that goes no further."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self.access.knows(host):
            return problem(403, "the Host header names another site; use the printed address")
        if origin not in (None, f"http://{host}", f"https://{host}"):
            return problem(403, "pages of other sites may not use this server")
        if self.access.token and (reply := self._ask_for_token(request, self.access.token)):
            return reply
        length = request.headers.get("content-length", "")
        return (
            problem(413, _TOO_LARGE)
            if length.isdecimal() and int(length) > MAX_BODY_BYTES
            else None
        )

    def _ask_for_token(self, request: Request, token: str) -> Response | None:
        # Cookies ignore ports, and the studio and a listening test may run side by side.
        cookie = f"cantilena-{request.headers['host'].rpartition(':')[2].strip(']')}"
        if self.access.admits(request.query_params.get("token")):
            reply = RedirectResponse("/", 303)
            reply.set_cookie(cookie, token, httponly=True, samesite="lax")
            return reply
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self.access.admits(bearer) or self.access.admits(request.cookies.get(cookie)):
            return None
        return problem(401, "this server needs its token; open the whole address that it printed")
