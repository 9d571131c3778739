"""The page's few addresses. Each begins with a link's secret, and any other gets the same 404."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from importlib.resources import files

from msgspec import DecodeError, json
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from tracker.errors import TrackerError
from tracker.storage import faults
from tracker.storage.failures import CorruptFile, Unwritable
from tracker.web.links import Link
from tracker.web.table import Asked, Table

BODY_BYTES = 2048
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-robots-tag": "noindex",
    "x-accel-buffering": "no",  # Or nginx would hold frames back.
    "cache-control": "no-store",
    # A browser sends a request again by itself when a connection that it has reused fails.
    "connection": "close",
}
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def _answer(status: int, *lines: str) -> Response:
    return JSONResponse({"lines": lines}, status)


class Site:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._files = {
            file.name: (file.read_bytes(), _TYPES[ending])
            for file in (files("tracker.web") / "page").iterdir()
            if (ending := file.name.rpartition(".")[2]) in _TYPES
        }
        self._files[""] = self._files.pop("index.html")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            response = await self._respond(Request(scope, receive))
        except ClientDisconnect:
            return
        except Exception as error:  # Its words may name the GM's files.
            faults.record(error)
            response = _answer(503, "Something is wrong at the tracker's end. Tell the GM.")
        response.headers.update(_HEADERS)
        await response(scope, receive, send)

    async def _respond(self, request: Request) -> Response:
        secret, slash, name = request.scope["path"][1:].partition("/")
        link = self.table.link(secret)
        match request.method, name:
            case "GET" | "HEAD", _ if link and not slash:
                return Response(status_code=307, headers={"location": f"./{link.secret}/"})
            case "GET" | "HEAD", _ if link and name in self._files:
                content, kind = self._files[name]
                return Response(content, media_type=kind)
            case "GET", "events" if link:
                if not self.table.has_room_for(link):
                    return _answer(429, "This link is open on too many screens.")
                return StreamingResponse(self._events(link), media_type="text/event-stream")
            case "POST", "act" if link and link.seat is not None:
                return await self._act(request, link)
        return PlainTextResponse("Not found.\n", 404)

    async def _events(self, link: Link) -> AsyncIterator[bytes]:
        async with aclosing(self.table.follow(link)) as frames:
            async for frame in frames:
                yield b"data: %b\n\n" % frame if frame else b":\n\n"

    async def _act(self, request: Request, link: Link) -> Response:
        if self.table.is_too_soon(link):
            return _answer(429, "That is too much at once. Wait a moment.")
        body = b""
        async for part in request.stream():
            body += part
            if len(body) > BODY_BYTES:
                return _answer(413, f"That is too long: the limit is {BODY_BYTES:,} bytes.")
        if self.table.link(link.secret) is None:  # It was revoked while the body was on its way.
            return PlainTextResponse("Not found.\n", 404)
        try:
            asked = json.decode(body, type=Asked)
        except (DecodeError, UnicodeDecodeError, RecursionError):
            return _answer(400, "That was not understood. Load the page again.")
        try:
            return _answer(200, *self.table.act(link, asked))
        except (CorruptFile, Unwritable):
            raise
        except TrackerError as refusal:
            return _answer(409, str(refusal))
