"""Using an ability by its number, or casting any spell by typing its name."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.model.action import Spell
from tracker.model.creature import Creature
from tracker.model.entries import Listing
from tracker.model.intents.time import SpendHitDice
from tracker.notation.text import fold
from tracker.rules.creatures import spells
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.modes import uses
from tracker.ui.gm.modes.attack import AttackMenu
from tracker.ui.gm.moves import SpellMove
from tracker.ui.gm.panes import notices
from tracker.ui.toolkit.lines import Line, at_most, paragraphs, titled
from tracker.ui.toolkit.menu import MOVES, Menu, Option
from tracker.ui.toolkit.picker import ROOMY, SEARCH_ROWS, Choice, Picker
from tracker.views import lookups

if TYPE_CHECKING:
    from tracker.content.library.shelves import Entries

MOST = 60
REMINDER_ROWS = 3


def _user(gm: GmController) -> Creature:
    """Whoever is up, unless the GM has just picked someone out, or the selection could resist."""
    selection, active, chosen = gm.selection, gm.state.active, gm.targets[0]
    is_picked_out = selection.follows_a_tag or selection.marks or selection.has_just_moved
    if is_picked_out or not active or active.lair or chosen in notices.able_to_resist(gm.state):
        return chosen
    return active


class Abilities(Menu):
    hints = (("Enter", "choose"), ("j/k", "move"), ("a-z", "a spell or action"), ("Esc", "cancel"))

    def __init__(self, gm: GmController) -> None:
        self.gm, self.user = gm, _user(gm)
        user = self.user
        ids = gm.ids([user])
        options = [use.option(gm) for use in uses.uses_of(gm, user)]
        for size in user.hit_dice:
            burn = SpendHitDice(user.id, sides=size.sides, heal=False)
            request = gm.request(burn, "spend", ids, f"d{size.sides} noheal")
            left = f"{size.left}/{size.max}, no healing"
            options.append(Option("", f"Hit Die d{size.sides}", request, left))
        options += [use.option(gm) for use in uses.granted(gm, user)]
        options[:9] = [replace(option, key=str(n)) for n, option in enumerate(options[:9], 1)]
        spell = Option("/", "A spell", None, "type its name", Spells(gm, user))
        super().__init__(gm, f"{user.name} uses", [*options, spell])

    def outcome(self, width: int) -> list[Line]:
        opens = self.options[self.index].opens
        if isinstance(opens, AttackMenu):
            names = [move.label for move in opens.moves]
            return paragraphs(names if names[1:] else [opens.move.text], width, "dim")
        return super().outcome(width)

    def prompt(self, width: int) -> Line:
        return (f" {self.user.name} uses ", "key"), ("what?", "strong")

    def press(self, key: str) -> None:
        if len(key) == 1 and key.islower() and key not in MOVES:
            self.gm.mode = Spells(self.gm, self.user)
            self.gm.mode.press(key)
        else:
            super().press(key)


class Spells(Picker):
    """On a small screen the table stays in view, until → asks for the spell's whole page."""

    hints = (("Enter", "choose"), ("↑↓", "move"), ("→", "read"), ("Esc", "cancel"))

    def __init__(self, gm: GmController, caster: Creature) -> None:
        super().__init__(gm, f"{caster.name} casts", f"{caster.name} casts")
        self.gm, self.caster = gm, caster
        own = [*uses.uses_of(gm, caster, by_name=True), *uses.granted(gm, caster)]
        self._own = {Choice(use.name, use.detail, partial(use.take, gm)): use for use in own}
        self._wants_page = False

    def press(self, key: str) -> None:
        self._wants_page |= key == "right"
        super().press(key)

    def search(self, text: str) -> Sequence[Choice]:
        """Its own abilities come first, and then the spells that it could cast."""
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
        choices = [
            Choice(spell.name, f"level {spell.cr}", partial(self._aim, spell.name))
            for spell in sorted(found, key=rank)[:MOST]
        ]
        start = fold(text)
        own = [one for one in self._own if start and f" {start}" in f" {fold(one.name)}"]
        return sorted(
            [*own, *choices],
            key=lambda one: (fold(one.name) != start, not fold(one.name).startswith(start)),
        )

    @property
    def _shelf(self) -> "Entries[Spell]":
        return self.gm.session.library.bestiary.spells

    def _move(self, name: str) -> SpellMove:
        state = self.gm.state
        (id,) = self.gm.ids([self.caster])
        spell = self._shelf.find(state.rules.game.name, name)
        return SpellMove(state, state.creatures[id], spell, None)

    def _aim(self, name: str) -> None:
        self.gm.mode = uses.aim(self.gm, self.caster, [self._move(name)])

    def detail(self, choice: Choice, width: int) -> list[Line]:
        if use := self._own.get(choice):
            return titled([use.name, *(move.text for move in use.moves)], width)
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
        choice = self.found[self.index]
        moves = self._own[choice].moves if choice in self._own else [self._move(choice.name)]
        return at_most(paragraphs([move.text for move in moves], width), REMINDER_ROWS, "→")

    def _is_a_page(self, width: int) -> bool:
        return self._wants_page or width >= ROOMY
