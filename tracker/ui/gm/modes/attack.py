"""Choosing an attack, and whom it is aimed at."""

from typing import Literal

from msgspec.structs import replace

from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.model.creature import Creature
from tracker.model.intents.base import Manner
from tracker.model.intents.fights import Attack
from tracker.notation.text import listed
from tracker.rules.actions import attacks
from tracker.rules.creatures import modifiers
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.selection import is_tag, tagged
from tracker.ui.toolkit.lines import Line, packed, paragraphs
from tracker.ui.toolkit.menu import MOVES, Menu, Option, numbered
from tracker.views import stat_block
from tracker.views.phrases.rolls import ac_text

SWITCHES = "!@#$%^&*(),.;[]"  # Letters choose an action, and digits too.


def open_attack(gm: GmController) -> "AttackMenu":
    """The active monster attacks the selection, unless monsters have been picked out to attack."""
    state, active, chosen = gm.state, gm.state.active, gm.targets
    gm.ids(chosen)

    def is_armed(creature: Creature) -> bool:
        return attacks.is_on_its_feet(state, creature) and bool(attacks.actions_of(state, creature))

    picked = [found for found in chosen if is_armed(found) and found.monster == chosen[0].monster]
    on_purpose = gm.selection.follows_a_tag or gm.selection.marks
    if active and is_armed(active) and not (on_purpose and picked and picked[0].foe == active.foe):
        picked = [active]
    if not picked:
        raise TrackerError(
            "Select a monster with a stat block, or give someone an attack with :action."
        )
    aimed = [found for found in chosen if found.foe != picked[0].foe]
    if not aimed and active and not active.lair and active.foe != picked[0].foe:
        aimed = [active]
    return AttackMenu(gm, picked, aimed)


class AttackMenu(Menu):
    hints = (("Enter", "roll"), ("A-Z", "targets"), ("a", "adv"), ("d", "dis"), ("Esc", "cancel"))

    def __init__(self, gm: GmController, attackers: list[Creature], aimed: list[Creature]) -> None:
        self.gm, self.attackers, self.aimed = gm, attackers, aimed
        state, first = gm.state, attackers[0]
        self.actions = attacks.actions_of(state, first)
        self.advantage: Literal["advantage", "disadvantage"] | None = None
        self.on = (
            gm.situations.setdefault((state.combat.began, first.kind), set())
            if state.combat
            else set()
        )
        self._tagged = False
        items = []
        for action in self.actions:
            feature = first.feature(action.name)
            detail = "spent" if feature and not feature.left else stat_block.action_figures(action)
            items.append((stat_block.action_label(action), None, detail))
        super().__init__(gm, first.name, numbered(items))

    @property
    def switches(self) -> dict[str, str]:
        """By key, all that could apply and that only the GM can know of."""
        state = self.gm.state
        action = self.actions[self.index]
        if action.save and action.to_hit is None:
            selectors = ("save", f"save.{action.save.ability}")
            names = [
                n
                for target in self.aimed[:4]
                for n in modifiers.could_apply(state, target, selectors)
            ]
            return dict(zip(SWITCHES, dict.fromkeys(names), strict=False))
        names = modifiers.could_apply(state, self.attackers[0], ("attack", "damage"))
        for target in self.aimed[:1]:
            names += modifiers.could_apply(state, target, ("attacks-against", "ac"))
        other_distance = "near" if action.ranged else "far"
        return dict(zip(SWITCHES, [*dict.fromkeys(names), other_distance], strict=False))

    @property
    def manner(self) -> Manner:
        on = [name for name in self.switches.values() if name in self.on]
        distance: Literal["near", "far", ""] = (
            "near" if "near" in on else "far" if "far" in on else ""
        )
        return Manner(self.advantage, 0, distance, tuple(name for name in on if name != distance))

    def press(self, key: str) -> None:
        onward = [*range(self.index + 1, len(self.actions)), *range(self.index + 1)]
        initialled = [n for n in onward if self.actions[n].name[0].lower() == key]
        if is_tag(key):
            target = tagged(self.gm.state, key)
            kept = [other for other in self.aimed if other.id != target.id] if self._tagged else []
            again = self._tagged and len(kept) < len(self.aimed)
            self.aimed, self._tagged = kept if again else [*kept, target], True
        elif key in ("a", "d"):
            chosen: Literal["advantage", "disadvantage"] = (
                "advantage" if key == "a" else "disadvantage"
            )
            self.advantage = None if chosen == self.advantage else chosen
        elif key in SWITCHES and key in self.switches:
            self.on ^= {self.switches[key]}
        elif initialled and key not in MOVES:
            self.index = initialled[0]
        else:
            super().press(key)

    def choose(self, option: Option) -> None:
        if not self.aimed:
            raise TrackerError("Press the tag of each target first.")
        gm, name, manner = self.gm, self.actions[self.index].name, self.manner
        attackers, targets = gm.ids(self.attackers), gm.ids(self.aimed)
        counted = f"with={','.join(map(quote, manner.on))}" if manner.on else ""
        words = " ".join(
            filter(
                None, (gm.names(targets), quote(name), manner.advantage, manner.distance, counted)
            )
        )
        request = gm.request(Attack(attackers, targets, name, manner), "attack", attackers, words)
        super().choose(replace(option, request=replace(request, subjects=attackers + targets)))

    def outcome(self, width: int) -> list[Line]:
        switches = (
            ((f" {key} ", "key"), (f"{name} on", "good") if name in self.on else (name, "dim"))
            for key, name in self.switches.items()
        )
        return [
            *paragraphs([self.options[self.index].detail], width),
            *packed(switches, width),
            *paragraphs(["Several attacks go round the targets in turn."], width, "dim"),
        ]

    def prompt(self, width: int) -> Line:
        acs = ((target.name, ac_text(self.gm.state, target)) for target in self.aimed)
        at = listed(f"{name} ({ac})" if ac else name for name, ac in acs)
        count, first = len(self.attackers), self.attackers[0]
        who = f"{count} × {first.kind} attack" if count > 1 else f"{first.name} attacks"
        manner = f", with {self.advantage}" if self.advantage else ""
        return (f" {who} ", "key"), ((at or "whom?") + manner, "strong")
