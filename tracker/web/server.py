"""Running the site, within limits that keep one client from holding up the rest."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from tracker.errors import TrackerError
from tracker.web.addresses import LOOPBACK
from tracker.web.site import Site
from tracker.web.table import Table

CONNECTIONS = 200
CONNECTIONS_PER_ADDRESS = 50  # Loopback is spared this, as a proxy brings everyone from there.
HEAD_BYTES = 16_384
PATIENCE_SECONDS = 10.0


class _Limited(H11Protocol):
    """Uvicorn has no limit for a client that never finishes its request, or that stops reading."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        host = self.client[0] if self.client else ""
        clients = (other.client for other in self.connections if isinstance(other, _Limited))
        from_there = sum(client[0] == host for client in clients if client)
        is_greedy = host != LOOPBACK and from_there > CONNECTIONS_PER_ADDRESS
        if is_greedy or len(self.connections) > CONNECTIONS:
            transport.abort()
        else:
            self._allow(self._drop_if_unanswered)

    def connection_lost(self, exc: Exception | None) -> None:
        self._allow(None)
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._allow(self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._allow(None)

    def _allow(self, then: Callable[[], None] | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(PATIENCE_SECONDS, then) if then else None

    def _drop_if_unanswered(self) -> None:
        if not (self.cycle and self.cycle.response_started):
            self.transport.abort()


class Server(uvicorn.Server):
    def __init__(self, table: Table, now_and_then: Callable[[], None] = lambda: None) -> None:
        config = uvicorn.Config(
            Site(table),
            http=_Limited,
            loop="asyncio",
            ws="none",
            interface="asgi3",
            lifespan="off",
            # A log would have the secrets in it.
            log_config=None,
            log_level="critical",
            access_log=False,
            server_header=False,
            date_header=False,
            proxy_headers=False,
            h11_max_incomplete_event_size=HEAD_BYTES,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._table, self._now_and_then = table, now_and_then

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._watching = asyncio.create_task(self._table.watch())

    async def on_tick(self, counter: int) -> bool:
        if counter % 10 == 0:
            with suppress(TrackerError):  # Open pages are told of trouble with the files.
                self._now_and_then()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._watching.cancel()
        self._table.close_pages()
        await super().shutdown(sockets)
