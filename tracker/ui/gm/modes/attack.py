"""Choosing an attack or a spell, and whom it is aimed at."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.notation.plurals import possessive
from tracker.notation.text import fold, listed
from tracker.rules.creatures import modifiers, repertoire, spells
from tracker.rules.effects import features
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.moves import Move, SpellMove, moves_of
from tracker.ui.gm.selection import is_tag, tagged
from tracker.ui.toolkit.controller import Hint
from tracker.ui.toolkit.lines import Line, packed, paragraphs, wrap
from tracker.ui.toolkit.menu import MOVES, Menu, Option, numbered
from tracker.views.phrases.actions import action_figures
from tracker.views.phrases.rolls import ac_text

SWITCHES = "!@#$%^&*(),.;[]"  # Letters choose an action, and digits too.
_WAYS: dict[str, Literal["advantage", "disadvantage"]] = {"a": "advantage", "d": "disadvantage"}


def open_attack(gm: GmController) -> "AttackMenu":
    """The active monster attacks the selection, unless monsters have been picked out to attack."""
    state, active, chosen = gm.state, gm.state.active, gm.targets
    gm.ids(chosen)

    def is_armed(creature: Creature) -> bool:
        actions = repertoire.actions_of(state, creature)
        if not repertoire.is_on_its_feet(state, creature):
            return any(action.cue == "falls" for action in actions)
        return bool(actions or spells.known(state, creature))

    picked = [found for found in chosen if found.monster == chosen[0].monster and is_armed(found)]
    on_purpose = gm.selection.follows_a_tag or gm.selection.marks
    is_picked_out = on_purpose and picked and active and _acts_itself(state, picked[0], active)
    if active and is_armed(active) and not is_picked_out:
        picked = [active]
    if not picked:
        raise TrackerError(
            "Select a monster with a stat block, or give someone an attack with :action."
        )
    aimed = [found for found in chosen if found.foe != picked[0].foe]
    if not aimed and active and not active.lair and active.foe != picked[0].foe:
        aimed = [active]
    menu = AttackMenu(gm, picked, aimed, moves_of(state, picked[0], gm.session.library))
    menu.index = _likeliest(menu)
    return menu


def _acts_itself(state: Campaign, picked: Creature, active: Creature) -> bool:
    """Whether one that the GM has picked out is to act, and is not the target of whoever is up."""
    legendary = picked.feature(features.LEGENDARY_ACTIONS)
    if picked.foe == active.foe or picked.down or (active.pc and legendary and legendary.left):
        return True
    actions = repertoire.actions_of(state, active)
    return active.pc and not any(repertoire.is_possible(state, a, active, picked) for a in actions)


def _likeliest(menu: "AttackMenu") -> int:
    state, actor, moves = menu.gm.state, menu.attackers[0], menu.moves
    target = menu.aimed[0] if menu.aimed else None

    def fits(move: Move) -> bool:
        if actor.down and move.written.cue == "falls":
            return True
        is_off_turn = state.active is not None and state.active.id != actor.id
        return is_off_turn and move.written.kind == "legendary" and move.action.harms

    possible = [
        n for n, m in enumerate(moves) if repertoire.is_possible(state, m.written, actor, target)
    ]
    return next(
        (number for number in possible if fits(moves[number])), possible[0] if possible else 0
    )


class AttackMenu(Menu):
    def __init__(
        self, gm: GmController, attackers: list[Creature], aimed: list[Creature], moves: list[Move]
    ) -> None:
        if not moves:
            raise TrackerError(f"None of {possessive(attackers[0].name)} spells is in the library.")
        self.gm, self.attackers, self.aimed, self.moves = gm, attackers, aimed, moves
        combat, first = gm.state.combat, attackers[0]
        self.advantage: Literal["advantage", "disadvantage"] | None = None
        self.on = gm.situations.setdefault((combat.began, first.kind), set()) if combat else set()
        self._tagged = False
        self._typed: str | None = None  # The start of a name.
        super().__init__(gm, first.name, self._options())

    def _options(self) -> list[Option]:
        def detail(move: Move) -> str:
            return "spent" if move.is_spent else action_figures(move.action, brief=True)

        return numbered([(move.label, None, detail(move)) for move in self.moves])

    @property
    def move(self) -> Move:
        return self.moves[self.index]

    @property
    def targets(self) -> list[Creature]:
        """What does no harm is not meant for the foes who happened to be selected."""
        return self.aimed if self._tagged or self.move.action.harms else []

    def footer(self) -> Sequence[Hint]:
        levels = [("+/-", "level")] if isinstance(self.move, SpellMove) else []
        ways = [("a", "adv"), ("d", "dis"), ("/", "find")]
        return [("Enter", "roll"), ("A-Z", "targets"), *levels, *ways, ("Esc", "cancel")]

    @property
    def switches(self) -> dict[str, str]:
        """By key, all that could apply and that only the GM can know of."""
        state, action = self.gm.state, self.move.action
        names = [name.lower() for name in action.choices]
        if action.to_hit is not None or action.routine:
            names += modifiers.could_apply(state, self.attackers[0], ("attack", "damage"))
            for target in self.aimed[:1]:
                names += modifiers.could_apply(state, target, ("attacks-against", "ac"))
            names.append("near" if action.ranged else "far")
        elif action.save:
            for target in self.aimed[:4]:
                names += modifiers.could_apply(
                    state, target, ("save", f"save.{action.save.ability}")
                )
        return dict(zip(SWITCHES, dict.fromkeys(names), strict=False))

    def press(self, key: str) -> None:
        typed, self._typed = self._typed, None
        if is_tag(key):
            self._aim_at(tagged(self.gm.state, key))
        elif typed is not None and self._goes_on(typed, key):
            pass
        elif key in _WAYS:
            self.advantage = None if _WAYS[key] == self.advantage else _WAYS[key]
        elif key == "/":
            self._typed = ""
        elif key in ("+", "-") and isinstance(self.move, SpellMove):
            self.move.raise_level(1 if key == "+" else -1)
            self.options = self._options()
        elif key in SWITCHES and key in self.switches:
            self.on ^= {self.switches[key]}
        elif key in MOVES or len(key) > 1 or not self._find(key, self.index + 1):
            super().press(key)

    def _aim_at(self, target: Creature) -> None:
        kept = [other for other in self.aimed if other.id != target.id] if self._tagged else []
        again = self._tagged and len(kept) < len(self.aimed)
        self.aimed, self._tagged = kept if again else [*kept, target], True

    def _goes_on(self, typed: str, key: str) -> bool:
        """Whether the key is the next letter of a name, which is then highlighted."""
        return len(key) == 1 and self._find(typed + key, self.index if typed else 0)

    def _find(self, start: str, first: int) -> bool:
        """Move to the next name that begins so, from this place on and then from the top."""
        for number in (*range(first, len(self.moves)), *range(first)):
            if fold(self.moves[number].written.name).startswith(start):
                self.index, self._typed = number, start
                return True
        return False

    def words(self) -> list[str]:
        """What the GM has said about it, as it is typed."""
        on = [name for name in self.switches.values() if name in self.on]
        distance = [name for name in on if name in ("near", "far")]
        named = ",".join(quote(name) for name in on if name not in distance)
        return [self.advantage or "", *distance, named and f"with={named}"]

    def choose(self, option: Option) -> None:
        gm, action, targets = self.gm, self.move.action, self.targets
        if action.harms and not targets and not (action.lasts or action.concentration):
            raise TrackerError("Press the tag of each target first.")
        ids = gm.ids(targets) if targets else ()
        command, words = self.move.command(gm.names(ids))
        more = self.words() if command != "use" else []
        actors = self.attackers if command == "attack" else self.attackers[:1]
        request = gm.read(command, actors, " ".join(filter(None, (words, *more))))
        request = replace(request, subjects=request.subjects + ids)
        super().choose(replace(option, request=request))

    def notes(self, width: int) -> list[Line]:
        switches = (
            ((f" {key} ", "key"), (f"{name} on", "good") if name in self.on else (name, "dim"))
            for key, name in self.switches.items()
        )
        action = self.move.action
        goes_round = (action.routine or action.times) and len(self.targets) > 1
        return [
            *wrap(((f"{self.move.label} ", "strong"), (self.move.text, "")), width),
            *packed(switches, width),
            *paragraphs(["They go round the targets in turn."] if goes_round else [], width, "dim"),
        ]

    def panel(self, width: int, height: int) -> list[Line] | None:
        return self.rows(width, height)

    def prompt(self, width: int) -> Line:
        shows_ac = self.move.action.to_hit is not None or self.move.action.routine
        acs = ((t.name, ac_text(self.gm.state, t) if shows_ac else "") for t in self.targets)
        at = listed(f"{name} ({ac})" if ac else name for name, ac in acs)
        count, first = len(self.attackers), self.attackers[0]
        verb = "casts on" if isinstance(self.move, SpellMove) else "attacks"
        who = f"{count} × {first.kind} attack" if count > 1 else f"{first.name} {verb}"
        nobody = "whom?" if self.move.action.harms else "itself, or whom?"
        manner = f", with {self.advantage}" if self.advantage else ""
        return (f" {who} ", "key"), ((at or nobody) + manner, "strong")
