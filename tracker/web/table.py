"""One campaign, as all of its open pages follow it and act on it. There is no HTTP here."""

import asyncio
import hmac
import time
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct, json

from tracker.errors import TrackerError
from tracker.session.offers import offers_to
from tracker.session.session import Session
from tracker.storage import faults
from tracker.storage.store import Store
from tracker.views.players import heard_in, players_view
from tracker.web import frames
from tracker.web.links import Link, Links

POLL_SECONDS = 0.03
HEARTBEAT_SECONDS = 5.0
PAGES_PER_LINK = 32
BURST, ACTIONS_A_SECOND = 10, 2
_ANNOUNCEMENTS = 60  # Enough that a round of rolls does not push out what was read aloud.
_TROUBLE = "Something is wrong with the campaign's files. Tell the GM."


class Asked(Struct, frozen=True, forbid_unknown_fields=True):
    ticket: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16,64}\Z")]  # It is good for one action.
    offer: str
    typed: Annotated[str, Meta(max_length=200)] = ""


class Page:
    """It holds only the newest frame, so a slow reader skips some and nothing piles up."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.frame: bytes | None = b""  # None ends it.
        self.changed = asyncio.Event()

    def show(self, frame: bytes | None) -> None:
        if frame != self.frame and self.frame is not None:
            self.frame = frame
            self.changed.set()


class Table:
    def __init__(self, store: Store, links: Links) -> None:
        self.store, self.links = store, links
        self.pages: set[Page] = set()
        self._version: object = None
        self._frames: dict[int | None, bytes] = {}
        self._busy_until: dict[str, float] = {}

    def link(self, secret: str) -> Link | None:
        with suppress(TrackerError):  # The table as it was last read will do.
            self.store.refresh()
        offered = secret.encode(errors="replace")
        same = (
            one for one in self.links.valid() if hmac.compare_digest(one.secret.encode(), offered)
        )
        return next(same, None)

    def has_room_for(self, link: Link) -> bool:
        return sum(page.link.secret == link.secret for page in self.pages) < PAGES_PER_LINK

    async def follow(self, link: Link) -> AsyncGenerator[bytes, None]:
        """Each frame that differs from the last, and an empty one whenever it has been quiet."""
        page = Page(link)
        self.pages.add(page)
        try:
            self.update()
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(page.changed.wait(), HEARTBEAT_SECONDS)
                if page.frame is None:
                    return
                is_new = page.changed.is_set()
                page.changed.clear()
                yield page.frame if is_new else b""
        finally:
            self.pages.discard(page)

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS if self.pages else POLL_SECONDS * 4)
            if self.pages:
                self.update()

    def update(self) -> None:
        try:
            self.store.refresh()
            valid = {link.secret for link in self.links.valid()}
            for page in self.pages:
                page.show(self._frame(page.link.seat) if page.link.secret in valid else None)
        except Exception as error:  # Pages must not go on showing an old table as the true one.
            trouble = json.encode({"trouble": _TROUBLE})
            if any(page.frame != trouble for page in self.pages):
                faults.record(error)
            for page in self.pages:
                page.show(trouble)

    def close_pages(self) -> None:
        for page in self.pages:
            page.show(None)

    def _frame(self, seat: int | None) -> bytes:
        store = self.store
        if self._version != (store.replacements, store.revision):
            self._heard = heard_in(store.announcements(_ANNOUNCEMENTS))
            self._version, self._frames = (store.replacements, store.revision), {}
        if seat not in self._frames:
            offers = [] if seat is None else offers_to(store.state, seat)
            view = players_view(store.state, seat=seat)
            self._frames[seat] = json.encode(frames.frame(view, self._heard, offers))
        return self._frames[seat]

    def is_too_soon(self, link: Link) -> bool:
        now = time.monotonic()
        busy_until = max(now, self._busy_until.get(link.secret, now)) + 1 / ACTIONS_A_SECOND
        if busy_until - now > BURST / ACTIONS_A_SECOND:
            return True
        self._busy_until[link.secret] = busy_until
        return False

    def act(self, link: Link, asked: Asked) -> list[str]:
        """Take up one of the seat's offers, and say what came of it."""
        assert link.seat is not None
        # Before the action, so that a crash between the two can lose it but never repeat it.
        if not self.links.file.punch(f"{link.holder} {asked.ticket}"):
            raise TrackerError("That has been sent already, and was not done again.")
        self.store.refresh()
        state = self.store.state
        view = players_view(state, seat=link.seat)
        offers = {frames.key_of(view, offer): offer for offer in offers_to(state, link.seat)}
        if asked.offer not in offers:
            raise TrackerError("The game has moved on, so nothing was done.")
        offer = offers[asked.offer]
        session = Session(self.store, f"{link.title}'s player", link.seat)
        try:
            reply = session.run(offer.line(asked.typed), seen=state)
        finally:
            self.update()
        return [entry.text for entry in reply.entries]
