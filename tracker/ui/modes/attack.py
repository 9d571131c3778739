"""Choosing a monster's attack, and whom it is aimed at."""

from msgspec.structs import replace

from tracker.commands import stat_block
from tracker.commands.words import quote
from tracker.rules import attacks, features
from tracker.rules.creature import Creature
from tracker.rules.errors import TrackerError
from tracker.rules.text import listed
from tracker.ui import selection
from tracker.ui.gm import GmDesk
from tracker.ui.lines import Line, paragraphs
from tracker.ui.modes.menu import Menu, Option, numbered


def open_attack(desk: GmDesk) -> "Attack":
    """The active monster attacks the selection, unless monsters have been picked out to attack."""
    state, active = desk.state, desk.state.active
    chosen = desk.targets
    desk.named(chosen)

    def armed(one: Creature) -> bool:
        return not one.down and bool(attacks.actions_of(state, one))

    picked = [one for one in chosen if armed(one) and one.block == chosen[0].block]
    on_purpose = desk.selection.deliberate or desk.selection.marks
    if active and armed(active) and not (on_purpose and picked and picked[0].foe == active.foe):
        picked = [active]
    if not picked:
        raise TrackerError("Select a monster with a stat block, or wait for its turn.")
    aimed = [one for one in chosen if one.foe != picked[0].foe]
    if not aimed and active and not active.lair and active.foe != picked[0].foe:
        aimed = [active]
    return Attack(desk, picked, aimed)


class Attack(Menu):
    hints = (("Enter", "roll"), ("A-Z", "targets"), ("a", "adv"), ("d", "dis"), ("Esc", "cancel"))
    desk: GmDesk

    def __init__(self, desk: GmDesk, attackers: list[Creature], aimed: list[Creature]) -> None:
        items, attacker = [], attackers[0]
        for action in attacks.actions_of(desk.state, attacker):
            feature = features.named(attacker, action.name)
            detail = "spent" if feature and not feature.left else stat_block.action_figures(action)
            items.append((stat_block.action_label(action), quote(action.name), detail))
        super().__init__(desk, attacker.name, numbered(items))
        self.attackers = attackers
        self.aimed = aimed
        self.edge = ""
        self._tagged = False

    def press(self, key: str) -> None:
        if selection.is_tag(key):
            one = selection.tagged(self.desk.state, key)
            kept = [other for other in self.aimed if other.id != one.id] if self._tagged else []
            again = self._tagged and len(kept) < len(self.aimed)
            self.aimed, self._tagged = kept if again else [*kept, one], True
        elif key in ("a", "d"):
            edge = "advantage" if key == "a" else "disadvantage"
            self.edge = "" if edge == self.edge else edge
        else:
            super().press(key)

    def choose(self, option: Option) -> None:
        if not self.aimed:
            raise TrackerError("Press the tag of each target first.")
        names = f"{self.desk.named(self.attackers)} {self.desk.named(self.aimed)}"
        super().choose(replace(option, command=f"attack {names} {option.command} {self.edge}"))

    def outcome(self, width: int) -> list[Line]:
        hint = "Several blows go round the targets in turn."
        return [
            *paragraphs([self.options[self.index].detail], width),
            *paragraphs([hint], width, "dim"),
        ]

    def prompt(self, width: int) -> Line:
        at = listed(one.name + f" (AC {one.ac})" * (one.ac is not None) for one in self.aimed)
        count, first = len(self.attackers), self.attackers[0]
        who = f"{count} × {first.kind} attack" if count > 1 else f"{first.name} attacks"
        edge = f", with {self.edge}" if self.edge else ""
        return (f" {who} ", "key"), ((at or "whom?") + edge, "strong")
