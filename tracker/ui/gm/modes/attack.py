"""Choosing a monster's attack, and whom it is aimed at."""

from msgspec.structs import replace

from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.model.creature import Creature
from tracker.model.intents.fights import Advantage, Attack
from tracker.notation.text import listed
from tracker.rules.actions import attacks
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.selection import is_tag, tagged
from tracker.ui.toolkit.lines import Line, paragraphs
from tracker.ui.toolkit.menu import Menu, Option, numbered
from tracker.views import stat_block


def open_attack(gm: GmController) -> "AttackMenu":
    """The active monster attacks the selection, unless monsters have been picked out to attack."""
    state, active, chosen = gm.state, gm.state.active, gm.targets
    gm.ids(chosen)

    def is_armed(creature: Creature) -> bool:
        return not creature.down and bool(attacks.actions_of(state, creature))

    picked = [found for found in chosen if is_armed(found) and found.monster == chosen[0].monster]
    on_purpose = gm.selection.follows_a_tag or gm.selection.marks
    if active and is_armed(active) and not (on_purpose and picked and picked[0].foe == active.foe):
        picked = [active]
    if not picked:
        raise TrackerError("Select a monster with a stat block, or wait for its turn.")
    aimed = [found for found in chosen if found.foe != picked[0].foe]
    if not aimed and active and not active.lair and active.foe != picked[0].foe:
        aimed = [active]
    return AttackMenu(gm, picked, aimed)


class AttackMenu(Menu):
    hints = (("Enter", "roll"), ("A-Z", "targets"), ("a", "adv"), ("d", "dis"), ("Esc", "cancel"))

    def __init__(self, gm: GmController, attackers: list[Creature], aimed: list[Creature]) -> None:
        self.gm, self.attackers, self.aimed = gm, attackers, aimed
        self.actions = attacks.actions_of(gm.state, attackers[0])
        self.advantage: Advantage = None
        self._tagged = False
        items = []
        for action in self.actions:
            feature = attackers[0].feature(action.name)
            detail = "spent" if feature and not feature.left else stat_block.action_figures(action)
            items.append((stat_block.action_label(action), None, detail))
        super().__init__(gm, attackers[0].name, numbered(items))

    def press(self, key: str) -> None:
        if is_tag(key):
            target = tagged(self.gm.state, key)
            kept = [other for other in self.aimed if other.id != target.id] if self._tagged else []
            again = self._tagged and len(kept) < len(self.aimed)
            self.aimed, self._tagged = kept if again else [*kept, target], True
        elif key in ("a", "d"):
            chosen: Advantage = "advantage" if key == "a" else "disadvantage"
            self.advantage = None if chosen == self.advantage else chosen
        else:
            super().press(key)

    def choose(self, option: Option) -> None:
        if not self.aimed:
            raise TrackerError("Press the tag of each target first.")
        gm, name = self.gm, self.actions[self.index].name
        attackers, targets = gm.ids(self.attackers), gm.ids(self.aimed)
        words = f"{gm.names(targets)} {quote(name)} {self.advantage or ''}".rstrip()
        request = gm.request(
            Attack(attackers, targets, name, self.advantage), "attack", attackers, words
        )
        super().choose(replace(option, request=replace(request, subjects=attackers + targets)))

    def outcome(self, width: int) -> list[Line]:
        return [
            *paragraphs([self.options[self.index].detail], width),
            *paragraphs(["Several blows go round the targets in turn."], width, "dim"),
        ]

    def prompt(self, width: int) -> Line:
        at = listed(
            t.name if t.stats.ac is None else f"{t.name} (AC {t.stats.ac})" for t in self.aimed
        )
        count, first = len(self.attackers), self.attackers[0]
        who = f"{count} × {first.kind} attack" if count > 1 else f"{first.name} attacks"
        manner = f", with {self.advantage}" if self.advantage else ""
        return (f" {who} ", "key"), ((at or "whom?") + manner, "strong")
