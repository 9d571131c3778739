"""Searching the library, with the stat block in view."""

import re
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain

from tracker.commands import stat_block
from tracker.commands.words import quote, split
from tracker.library import worlds
from tracker.rules import checks
from tracker.rules.monster import Monster
from tracker.rules.text import fold
from tracker.rules.world import World
from tracker.ui.gm import GmDesk
from tracker.ui.lines import Line, paragraphs, rule
from tracker.ui.modes.picker import Choice, Picker, ranked

MOST = 60
_COUNT = re.compile(r" *([0-9]+)(?:x | ?)(.*)")
_EXAMPLE = "4 goblins, ogre hidden, cr:2 type:undead, or made up: Bandit Chief hp=30 ac=14"


class Add(Picker):
    hints = (("Enter", "add"), ("↑↓", "move"), ("Esc", "cancel"))
    desk: GmDesk

    def __init__(self, desk: GmDesk) -> None:
        super().__init__(desk, "Add", "add")
        self.game = desk.state.rules.game.name

    @cached_property
    def _in_tables(self) -> list[Monster]:
        """The creatures made up for this campaign's tables."""
        state, bestiary = self.desk.state, self.desk.session.bestiary
        everyone = worlds.monsters(World(state.places, state.tables)).values()
        return [one for one in everyone if not one.scores and not bestiary.get(self.game, one.name)]

    def _read(self, text: str) -> tuple[str, str, bool]:
        """The name, the other words of the command, and whether it is made up."""
        counted = _COUNT.fullmatch(text)
        text = counted[2] if counted else text
        names: list[str] = []
        extras: list[str] = []
        for word in split(text):
            extra = word.key or re.fullmatch("pc|ally|hidden|x[0-9]+", word.plain)
            (extras if extra and names else names).append(text[word.start : word.end])
        made_up = any(re.fullmatch("pc|hp=[^r].*", word.lower()) for word in extras)
        if self.desk.settings.roll_monster_hp and not any("hp=" in word for word in extras):
            extras += [] if made_up else ["hp=roll"]
        extras += [f"x{counted[1]}"] if counted else []
        return " ".join(names).replace('"', ""), " ".join(extras), made_up

    def _command(self, name: str = "") -> str:
        typed, extras, _ = self._read(self.editor.text)
        return f"add {quote(name or typed)} {extras}"

    def search(self, text: str) -> Sequence[Choice]:
        name, _, made_up = self._read(text)
        alone = name == text.strip().replace('"', "")  # A prepared encounter takes no other words.
        if made_up:
            return []
        desk = self.desk
        prepared = [
            Choice(
                key,
                f"prepared: {checks.headcount(bands)}",
                partial(desk.run, f"deploy {quote(key)}"),
            )
            for key, bands in desk.state.prepared.items()
            if alone
        ]
        own = [self._choice(one.name, one.cr, one.hp) for one in self._in_tables]
        found = desk.session.bestiary.search(self.game, name, MOST)
        listed = [self._choice(one.name, one.cr, one.hp) for one in found]
        stem = fold(name).removesuffix("s")

        def fit(choice: Choice) -> tuple[bool, bool]:
            return fold(choice.name).removesuffix("s") != stem, not fold(choice.name).startswith(
                stem
            )

        near = ranked(stem, own), listed, ranked(stem, prepared)
        return sorted(chain(*near), key=fit) if stem else [*prepared, *own, *listed]

    def _choice(self, name: str, cr: str, hp: int) -> Choice:
        about = f"CR {cr}" if cr else f"{hp} HP"
        return Choice(name, about, lambda: self.desk.run(self._command(name)))

    def detail(self, choice: Choice, width: int) -> list[Line]:
        monster = self.desk.session.bestiary.get(self.game, choice.name)
        monster = monster or next((m for m in self._in_tables if m.name == choice.name), None)
        if not monster or choice.about.startswith("prepared"):
            return [rule(width, choice.name), *paragraphs([choice.about], width)]
        return [rule(width, monster.name), *paragraphs(stat_block.lines(monster)[1:], width)]

    def submit(self) -> None:
        if not self.editor.text.strip() and not self.index:
            self.desk.mode = None
        elif self.found:
            super().submit()
        else:
            self.leave(lambda: self.desk.run(self._command()))

    def outlook(self, width: int) -> list[Line]:
        if self.found or not self.editor.text.strip():
            return paragraphs([_EXAMPLE], width, "dim")
        preview = self.desk.session.preview(self._command())
        return paragraphs(preview.lines, width, "good" if preview.ok else "dim")
