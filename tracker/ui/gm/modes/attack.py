"""Choosing an attack or a spell, whom it is aimed at, and any roll made at the table."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from tracker.commands.requests import Request
from tracker.errors import TrackerError
from tracker.model.creature import Creature
from tracker.notation.plurals import counted, possessive
from tracker.notation.text import listed, quoted
from tracker.ui.gm import reactions
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.moves import Move, SpellMove, fitting
from tracker.ui.gm.selection import is_tag, tagged
from tracker.ui.gm.switches import SWITCHES, Switches
from tracker.ui.gm.typed_name import place_of
from tracker.ui.gm.typed_roll import DIGITS, TypedRoll, rolls_to_hit
from tracker.ui.toolkit import overriding
from tracker.ui.toolkit.controller import Hint
from tracker.ui.toolkit.lines import Line, paragraphs, width_of, wrap
from tracker.ui.toolkit.menu import MOVES, Menu, Option, numbered
from tracker.views.phrases.actions import action_figures
from tracker.views.phrases.rolls import ac_text

Way = Literal["advantage", "disadvantage"]
_WAYS: dict[str, Way] = {"a": "advantage", "d": "disadvantage"}


class AttackMenu(Menu):
    """Only Enter rolls, so that no digit of a number can be left over to become damage."""

    def __init__(
        self, gm: GmController, attackers: list[Creature], aimed: list[Creature], moves: list[Move]
    ) -> None:
        if not moves:
            raise TrackerError(f"None of {possessive(attackers[0].name)} spells is in the library.")
        self.gm, self.attackers, self.aimed, self.moves = gm, attackers, aimed, moves
        combat, first = gm.state.combat, attackers[0]
        self.advantage: Way | None = None
        self.on = gm.situations.setdefault((combat.began, first.kind), set()) if combat else set()
        self.roll = TypedRoll(first.pc)
        self._flipped: set[str] = set()  # Of the switches that hold for this once.
        self._tagged = False
        self._first_offered = 0
        self._typed: str | None = None  # The start of a name.
        self._way_before: Way | None = None  # As it was before that name's first letter.
        self._is_chosen = False
        self._row_before: int | None = None  # Where it was, if the last key was a row's digit.
        super().__init__(gm, first.name, [])

    @property
    def move(self) -> Move:
        return self.moves[self.index]

    @property
    def targets(self) -> list[Creature]:
        """What does no harm is not meant for the foes who happened to be selected."""
        action = self.move.action
        return self.aimed if self._tagged or action.harms or reactions.counters(action) else []

    @property
    def digits_choose(self) -> bool:
        """Only while the rows show their numbers. A character's digits are always a roll."""
        is_settled = self._is_chosen or self.roll.text or self.attackers[0].pc
        return len(self.moves) > 1 and not is_settled

    @property
    def _is_lost(self) -> bool:
        typed = self._typed or ""
        return len(typed) > 1 and place_of(self.moves, typed, 0) is None

    def footer(self) -> Sequence[Hint]:
        is_spell = isinstance(self.move, SpellMove)
        hints = [("Enter", "cast" if is_spell else "roll"), ("A-Z", "targets")]
        hints += [(f"1-{min(9, len(self.moves))}", "choose")] if self.digits_choose else []
        hints += self.roll.hints(self.move.action, self.digits_choose)
        hints += [("↑↓", "choose")] if self.moves[1:] and self.attackers[0].pc else []
        hints += [("+/-", "level")] if self.move.has_levels else []
        hints += [("a", "adv"), ("d", "dis")] if rolls_to_hit(self.move.action) else []
        return [*hints, *([("/", "find")] if self.moves[1:] else []), ("Esc", "cancel")]

    @property
    def switches(self) -> Switches:
        return Switches(self.move, self.aimed, self.targets, self.on, self._flipped)

    def press(self, key: str) -> None:
        if self._chooses_by_number(key) or self._goes_on_with_a_name(key):
            return
        if key in MOVES or not self._is_lost:
            self._typed = None
        if self.roll.takes(key):
            pass
        elif is_tag(key):
            self._aim_at(tagged(self.gm.state, key))
        elif key == "enter":
            self._send()
        elif key == "backspace":
            self._is_chosen = False
        elif key == "/":
            self._typed, self._way_before = "", self.advantage
        elif key in ("+", "-") and isinstance(self.move, SpellMove):
            self.move.raise_level(1 if key == "+" else -1)
        elif key in SWITCHES:
            self.switches.flip(key)
        elif key in MOVES or (len(key) == 1 and key.isalpha()):
            self._begin_a_name(key)

    def _chooses_by_number(self, key: str) -> bool:
        """A second digit shows that the first was no row's number, but the start of a roll."""
        before, self._row_before = self._row_before, None
        if before is not None and key in (*DIGITS, "backspace"):
            self.roll.text, self.index = str(self.index + 1), before
        elif before is not None:
            self._is_chosen = True
        elif self.digits_choose and key in DIGITS and 0 < int(key) <= len(self.moves):
            self._row_before, self.index, self._typed = self.index, int(key) - 1, None
            return True
        return False

    def _begin_a_name(self, key: str) -> None:
        """A key with a job of its own does that, until the next letter shows that it was a name."""
        self._typed, self._way_before = key if len(key) == 1 else None, self.advantage
        if key in _WAYS:
            self.advantage = None if _WAYS[key] == self.advantage else _WAYS[key]
        elif key in MOVES:
            self.index, self._is_chosen = (self.index + MOVES[key]) % len(self.moves), True
        else:
            self._find(key, self.index + 1)

    def _goes_on_with_a_name(self, key: str) -> bool:
        typed = self._typed
        if typed is None or is_tag(key):
            return False
        if key == "enter" and self._is_lost:
            raise TrackerError(f"{self.title} has nothing called {quoted(typed)}.")
        if key == "backspace" and typed:
            self._typed = typed[:-1] or None
            return True
        if len(key) > 1 or key in DIGITS:
            return False
        if self._find(typed + key, self.index if typed else 0):
            self.advantage = self._way_before
            return True
        # Letters that fit nothing stay together, or each would choose a row by itself.
        begins_anew = len(typed) < 2 and (
            typed in (*_WAYS, *MOVES) or place_of(self.moves, key, 0) is not None
        )
        if key.isalpha() and (self._is_lost or not (begins_anew or key in (*_WAYS, *MOVES))):
            self._typed = typed + key
            return True
        return False

    def _find(self, start: str, first: int) -> bool:
        place = place_of(self.moves, start, first)
        if place is not None:
            self.index, self._typed, self._is_chosen = place, start, True
        return place is not None

    def _aim_at(self, target: Creature) -> None:
        kept = [other for other in self.aimed if other.id != target.id] if self._tagged else []
        again = self._tagged and len(kept) < len(self.aimed)
        if not self._tagged:
            self._first_offered = self.index
        self.aimed, self._tagged = kept if again else [*kept, target], True
        if not self._is_chosen:
            self.index = fitting(self.moves, self.aimed, self._first_offered)

    def _request(self) -> Request:
        gm, action, targets = self.gm, self.move.action, self.targets
        stays_in_a_place = action.area and (action.lasts or action.concentration)
        if action.harms and not targets and not stays_in_a_place:
            raise TrackerError("Press the tag of each target first.")
        roll = self.roll.words(action)
        if not (targets or action.harms or action.for_allies) and (roll or action.pool):
            targets = self.attackers[:1]
        ids = gm.ids(targets) if targets else ()
        command, words = self.move.command(gm.names(ids))
        more = [self.advantage or "", *self.switches.words(), roll] if command != "use" else []
        actors = self.attackers if command == "attack" else self.attackers[:1]
        request = gm.read(command, actors, " ".join(filter(None, (words, *more))))
        return replace(request, subjects=request.subjects + ids)

    def _send(self) -> None:
        request = self._request()
        try:
            self.choose(Option("", "", request))
        except TrackerError:  # What was typed stays, to be mended.
            self.gm.mode, self.seen = self, self.gm.state
            raise

    def notes(self, width: int) -> list[Line]:
        action = self.move.action
        goes_round = (action.routine or action.times) and len(self.targets) > 1
        warnings = self.move.warnings
        if (action.heal or action.pool) and any(t.foe != self.move.actor.foe for t in self.targets):
            warnings = ["This heals the other side.", *warnings]
        return [
            *paragraphs(warnings, width, "warn"),
            *wrap(((f"{self.move.label} ", "strong"), (self.move.text, "")), width),
            *self.switches.rows(width),
            *paragraphs(["They go round the targets in turn."] if goes_round else [], width, "dim"),
        ]

    def outlook(self, width: int) -> list[Line]:
        if self._is_lost:
            return paragraphs([f"Nothing is called {quoted(self._typed or '')}."], width, "warn")
        if not self.roll.numbers:
            return []
        try:
            preview = self.gm.session.preview(self._request())
        except TrackerError as error:
            return paragraphs([str(error)], width, "warn")
        if preview.ok and not self.roll.is_a_face(self.move.action):
            return []
        return paragraphs(
            overriding.foreseen(preview.lines[-1:]), width, "good" if preview.ok else "warn"
        )

    def panel(self, width: int, height: int) -> list[Line] | None:
        def detail(move: Move) -> str:
            return "spent" if move.is_spent else action_figures(move.action, brief=True)

        options = numbered([(move.label, None, detail(move)) for move in self.moves])
        self.options = options if self.digits_choose else [replace(o, key="") for o in options]
        return self.rows(width, height)

    def prompt(self, width: int) -> Line:
        action, count, first = self.move.action, len(self.attackers), self.attackers[0]
        acs = (
            (t.name, ac_text(self.gm.state, t) if rolls_to_hit(action) else "")
            for t in self.targets
        )
        names = [f"{name} ({ac})" if ac else name for name, ac in acs]
        if isinstance(self.move, SpellMove):
            who = f"{first.name} casts {action.name} on"
        elif not rolls_to_hit(action):
            who = f"{first.name} uses {action.name} on"
        else:
            who = f"{count} × {first.kind} attack" if count > 1 else f"{first.name} attacks"
        nobody = "all allies, or whom?" if action.for_allies else "itself, or whom?"
        nobody = "whom?" if action.harms else nobody
        manner = f", with {self.advantage}" if self.advantage else ""
        # What is being typed must stay in view, so the names give way, and then who acts.
        ats = [listed(names, most=most) or nobody for most in range(8, 1, -1)]
        ats += [counted(len(names), "target")] if names else []
        lines: list[Line] = [
            ((f" {lead} ", "key"), (at + manner + self.roll.shown(action), "strong"))
            for lead in (who, "At")
            for at in ats
        ]
        return next((line for line in lines if width_of(line) <= width), lines[-1])
