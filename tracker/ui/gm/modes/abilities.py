"""Using an ability by its number, or casting any spell by typing its name."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from tracker.commands.requests import Request
from tracker.commands.words import quote
from tracker.model.action import Spell
from tracker.model.creature import Creature
from tracker.model.entries import Listing
from tracker.model.intents.time import SpendHitDice
from tracker.notation.text import fold
from tracker.rules.creatures import classes, spells
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.modes.attack import AttackMenu
from tracker.ui.gm.moves import SpellMove
from tracker.ui.toolkit.controller import Hint
from tracker.ui.toolkit.lines import Line, at_most, paragraphs, titled
from tracker.ui.toolkit.menu import MOVES, Menu, Option, numbered
from tracker.ui.toolkit.picker import ROOMY, SEARCH_ROWS, Choice, Picker
from tracker.views import lookups

if TYPE_CHECKING:
    from tracker.content.library.shelves import Entries

MOST = 60
REMINDER_ROWS = 3


class Abilities(Menu):
    hints = (("Enter", "choose"), ("j/k", "move"), ("a-z", "cast a spell"), ("Esc", "cancel"))

    def __init__(self, gm: GmController) -> None:
        self.gm, self.user = gm, gm.targets[0]
        state, user = gm.state, self.user
        ids = gm.ids([user])
        uses = {held.name: f"{held.left}/{held.max}" for held in spells.other_features(state, user)}
        uses |= {name: uses.get(name, "") for name in classes.conditions_on_use(state.rules, user)}
        items: list[tuple[str, Request | None, str]] = [
            (name, gm.read("use", [user], quote(name)), left) for name, left in uses.items()
        ]
        for size in user.hit_dice:
            burn = SpendHitDice(user.id, sides=size.sides, heal=False)
            request = gm.request(burn, "spend", ids, f"d{size.sides} noheal")
            items.append((f"Hit Die d{size.sides}", request, f"{size.left}/{size.max}, no healing"))
        spell = Option("/", "A spell", None, "type its name", Spells(gm, user))
        super().__init__(gm, f"{user.name} uses", [*numbered(items), spell])

    def press(self, key: str) -> None:
        if len(key) == 1 and key.islower() and key not in (*MOVES, "q"):
            self.gm.mode = Spells(self.gm, self.user)
            self.gm.mode.press(key)
        else:
            super().press(key)


class Spells(Picker):
    """On a small screen the table stays in view, until → asks for the spell's whole page."""

    hints = (("Enter", "choose"), ("↑↓", "move"), ("→", "read"), ("Esc", "cancel"))

    def __init__(self, gm: GmController, caster: Creature) -> None:
        super().__init__(gm, f"{caster.name} casts", "spell")
        self.gm, self.caster = gm, caster
        self._wants_page = False

    def press(self, key: str) -> None:
        self._wants_page |= key == "right"
        super().press(key)

    def search(self, text: str) -> Sequence[Choice]:
        """Those that it could cast come first."""
        state, caster = self.gm.state, self.caster
        listed = {fold(entry.listed.name) for entry in spells.known(state, caster)}
        highest = max((level for level, _ in spells.slots(caster)), default=0)

        def is_likely(spell: Listing) -> bool:
            of_class = not caster.stats.classes.keys().isdisjoint(spell.type.split())
            return fold(spell.name) in listed or (of_class and int(spell.cr) <= highest)

        def rank(spell: Listing) -> tuple[bool, ...]:
            name, typed = fold(spell.name), fold(text)
            return name != typed, not name.startswith(typed), not is_likely(spell)

        found = self._shelf.search(state.rules.game.name, text, MOST if text else 10_000)
        return [
            Choice(spell.name, f"level {spell.cr}", partial(self._aim, spell.name))
            for spell in sorted(found, key=rank)[:MOST]
        ]

    @property
    def _shelf(self) -> "Entries[Spell]":
        return self.gm.session.library.bestiary.spells

    def _move(self, name: str) -> SpellMove:
        state = self.gm.state
        (id,) = self.gm.ids([self.caster])
        spell = self._shelf.find(state.rules.game.name, name)
        return SpellMove(state, state.creatures[id], spell, None)

    def _aim(self, name: str) -> None:
        self.gm.mode = Aim(self.gm, [self.caster], [], [self._move(name)])

    def detail(self, choice: Choice, width: int) -> list[Line]:
        rules = self.gm.state.rules
        spell = self._shelf.find(rules.game.name, choice.name)
        return titled(lookups.spell_lines(spell, rules), width)

    def page(self, width: int, height: int) -> list[Line] | None:
        return super().page(width, height) if self._is_a_page(width) else None

    def panel(self, width: int, height: int) -> list[Line]:
        return self.rows(width, min(height, SEARCH_ROWS))

    def outlook(self, width: int) -> list[Line]:
        if self._is_a_page(width) or not self.found:
            return []
        text = self._move(self.found[self.index].name).text
        return at_most(paragraphs([text], width), REMINDER_ROWS, "→")

    def _is_a_page(self, width: int) -> bool:
        return self._wants_page or width >= ROOMY


class Aim(AttackMenu):
    """With one spell to choose from, digits are the total that its player calls out."""

    total = ""

    def footer(self) -> Sequence[Hint]:
        keys = [("Enter", "cast"), ("A-Z", "targets"), ("0-9", "their total"), ("+/-", "level")]
        return [*keys, ("Esc", "cancel")]

    def press(self, key: str) -> None:
        if key in "0123456789" or key == "backspace":
            self.total = self.total[:-1] if key == "backspace" else (self.total + key)[:6]
        else:
            super().press(key)

    def words(self) -> list[str]:
        return [*super().words(), self.total and f"total={self.total}"]

    def prompt(self, width: int) -> Line:
        return *super().prompt(width), (self.total and f", for {self.total}", "strong")
