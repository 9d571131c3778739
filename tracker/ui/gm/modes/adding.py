"""Searching the library, with the stat block in view."""

import re
from collections.abc import Sequence
from functools import cached_property, partial

from msgspec import Struct

from tracker.commands.context import Context
from tracker.commands.requests import Request
from tracker.commands.words import quote, split
from tracker.model.intents.roster import Deploy
from tracker.notation.patterns import pattern
from tracker.notation.plurals import singulars
from tracker.notation.ranking import NameIndex
from tracker.notation.text import fold
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.modes import pasting
from tracker.ui.toolkit.lines import Line, paragraphs, titled
from tracker.ui.toolkit.picker import Choice, Picker, ranked
from tracker.views import stat_block
from tracker.views.phrases.creatures import headcount

MOST = 60
_COUNT = pattern(r" *([0-9]+(?:d[0-9]+(?:[-+][0-9]+)?)?)(?:x | ?)(.*)")
_EXAMPLE = (
    "4 goblins, ogre hidden, cr:2 type:undead in:forest, or made up: Bandit Chief hp=30 ac=14"
)


class Typed(Struct, frozen=True):
    count: str
    name: str
    extras: str  # The other words of the command.
    made_up: bool


class Add(Picker):
    hints = (("Enter", "add"), ("↑↓", "move"), ("Esc", "cancel"))

    def __init__(self, gm: GmController) -> None:
        super().__init__(gm, "Add", "add")
        self.gm = gm
        self.catalog = Context(gm.state, gm.session.library).catalog

    @cached_property
    def _own(self) -> tuple[list[Choice], NameIndex]:
        """The campaign's prepared encounters, and the creatures made up for its tables."""
        state, catalog = self.gm.state, self.catalog
        choices = [
            Choice(key, f"prepared: {headcount(state, bands)}", partial(self._deploy, key))
            for key, bands in state.prepared.items()
        ]
        for monster in catalog.in_encounters.values():
            if not monster.scores and not catalog.bestiary.get(catalog.game, monster.name):
                choices.append(self._choice(monster.name, monster.cr, monster.hp))
        return choices, NameIndex([choice.name for choice in choices])

    def _deploy(self, key: str) -> None:
        self.gm.run(Request(Deploy(key), f"deploy {quote(key)}"))

    def _is_prepared(self, choice: Choice) -> bool:
        return choice in self._own[0][: len(self.gm.state.prepared)]

    def _read(self, text: str) -> Typed:
        counted = _COUNT.fullmatch(text)
        text = counted[2] if counted else text
        names: list[str] = []
        extras: list[str] = []
        for word in split(text):
            is_extra = word.key or re.fullmatch("pc|ally|hidden|x[0-9]+", word.plain)
            (extras if is_extra and names else names).append(text[word.start : word.end])
        made_up = any(re.fullmatch("pc|hp=[^r].*", word.lower()) for word in extras)
        has_hp = made_up or any("hp=" in word.lower() for word in extras)
        if self.gm.settings.roll_monster_hp and not has_hp:
            extras.append("hp=roll")
        return Typed(
            counted[1] if counted else "",
            " ".join(names).replace('"', ""),
            " ".join(extras),
            made_up,
        )

    def _command(self, name: str = "") -> str:
        typed = self._read(self.editor.text)
        return " ".join(filter(None, ("add", typed.count, quote(name or typed.name), typed.extras)))

    def search(self, text: str) -> Sequence[Choice]:
        typed, catalog = self._read(text), self.catalog
        if typed.made_up:
            return []
        own = ranked(typed.name, *self._own) if typed.name else self._own[0]
        has_other_words = typed.name != text.strip().replace('"', "")
        if has_other_words:  # A prepared encounter takes none.
            own = [choice for choice in own if not self._is_prepared(choice)]
        listings = catalog.bestiary.search(catalog.game, typed.name, MOST)
        found = [self._choice(listing.name, listing.cr, listing.hp) for listing in listings]
        if not typed.name:
            return [*own, *found]
        meant = (fold(typed.name), *singulars(fold(typed.name)))
        return sorted(
            [*own, *found],
            key=lambda c: (fold(c.name) not in meant, not fold(c.name).startswith(meant)),
        )

    def _choice(self, name: str, cr: str, hp: int) -> Choice:
        return Choice(
            name, f"CR {cr}" if cr else f"{hp} HP", lambda: self.gm.run(self._command(name))
        )

    def detail(self, choice: Choice, width: int) -> list[Line]:
        monster = None if self._is_prepared(choice) else self.catalog.get(choice.name)
        if not monster:
            return titled([choice.name, choice.about], width)
        return titled(stat_block.lines(monster, self.gm.state.rules), width)

    def paste(self, text: str) -> None:
        if not pasting.offer(self.gm, text):
            super().paste(text)

    def submit(self) -> None:
        if not self.editor.text.strip() and not self.index:
            self.gm.mode = None
        elif self.found:
            super().submit()
        else:
            self.leave(lambda: self.gm.run(self._command()))

    def outlook(self, width: int) -> list[Line]:
        if self.found or not self.editor.text.strip():
            return paragraphs([_EXAMPLE], width, "dim")
        preview = self.gm.session.preview(self._command())
        return paragraphs(preview.lines, width, "good" if preview.ok else "dim")
