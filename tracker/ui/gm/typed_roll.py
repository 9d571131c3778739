"""A roll made at the table, as it is typed at the attack prompt."""

import re

from tracker.errors import TrackerError
from tracker.model.action import Action
from tracker.model.definition import every_step
from tracker.ui.toolkit.controller import Hint

DIGITS = tuple("0123456789")
OWN_DIE = "="
LONGEST = 40


def rolls_to_hit(action: Action) -> bool:
    return bool(action.to_hit is not None or action.routine or action.attack)


def takes_a_total(action: Action) -> bool:
    in_steps = any(step.damage or step.heal or step.temp for step in every_step(action.steps))
    return bool(action.damage or action.heal or action.pool or action.rolls or in_steps)


class TypedRoll:
    """A player calls out a total. For a monster's attack, or after `=`, it is the d20's face."""

    def __init__(self, is_a_players: bool) -> None:
        self.is_a_players = is_a_players
        self.text = ""

    @property
    def numbers(self) -> list[str]:
        return re.findall("[0-9]+", self.text)

    def takes(self, key: str) -> bool:
        """Whether the key belongs to the roll, which then has it."""
        if key == OWN_DIE:
            self.text = OWN_DIE + self.text.lstrip(OWN_DIE)
        elif key == "backspace" and self.text:
            self.text = self.text[:-1]
        elif key in DIGITS or (key in (",", " ") and self.text.endswith(DIGITS)):
            self.text = (self.text + key)[:LONGEST]
        else:
            return False
        return True

    def is_a_face(self, action: Action) -> bool:
        return rolls_to_hit(action) and (not self.is_a_players or self.text.startswith(OWN_DIE))

    def _names(self, action: Action) -> list[str]:
        if self.is_a_face(action):
            return ["d20"]
        if action.damage:
            return ["damage"]
        if action.heal or action.pool:
            return ["healing"]
        thrown = [name.replace("_", " ") for name in action.rolls]
        return thrown or (["total"] if takes_a_total(action) else [])

    def hints(self, action: Action, digits_choose: bool) -> list[Hint]:
        names = ",".join(self._names(action))
        found = [(OWN_DIE if digits_choose else "0-9", f"real {names}")] if names else []
        if rolls_to_hit(action) and not self.is_a_face(action):
            found.append((OWN_DIE, "d20"))
        return found

    def words(self, action: Action) -> str:
        """As a command takes it."""
        if not self.numbers:
            return ""
        if not self._names(action):
            raise TrackerError(f"{action.name} has no roll to enter. Backspace takes it out.")
        return f"{'rolled' if self.is_a_face(action) else 'total'}={','.join(self.numbers)}"

    def shown(self, action: Action) -> str:
        """With a leading comma."""
        names = ",".join(self._names(action)) or "roll"
        return f", {names} {self.text.lstrip(OWN_DIE)}" if self.text else ""
