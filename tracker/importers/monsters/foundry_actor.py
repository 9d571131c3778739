"""A Foundry actor's own figures, and the formulas that refer to them."""

import re

from tracker.errors import TrackerError
from tracker.importers.reading.figures import modifier
from tracker.importers.reading.record import Record
from tracker.notation.challenge import proficiency_bonus
from tracker.notation.dice import average
from tracker.notation.text import quoted


def system_of(record: Record) -> Record:
    return record.child("system" if "system" in record else "data")


class Actor:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.system = system_of(record)
        self.items = record.children("items")
        self.proficiency = proficiency_bonus(self.system.child("details").text("cr"))
        self.casts_with = self.system.child("attributes").text("spellcasting") or "int"
        if any(
            one.get("changes") and not one.get("disabled") for one in record.children("effects")
        ):
            record.remarks.append("its active effects are not applied.")
        bonuses = self.system.child("bonuses").data.values()
        if any(any(one.values()) for one in bonuses if isinstance(one, dict)):
            record.remarks.append("its global bonuses are not applied.")

    def bonus(self, ability: str) -> int:
        ability = self.casts_with if ability in ("spell", "spellcasting") else ability
        score = self.system.child("abilities").child(ability).number("value")
        return 0 if score is None else modifier(score)

    def filled(self, formula: str, ability: str = "") -> str:
        formula = re.sub(r"@abilities\.(\w+)\.mod", lambda m: str(self.bonus(m[1])), formula)
        formula = re.sub(r"@(?:attributes\.)?prof\b", str(self.proficiency), formula)
        formula = re.sub(r"\[\w+\]| ", "", formula.replace("@mod", str(self.bonus(ability))))
        return re.sub(r"\+0$", "", formula.replace("+-", "-"))

    def total(self, formula: str, ability: str = "") -> int:
        try:
            return average(self.filled(formula, ability).lstrip("+") or "0")
        except TrackerError:
            self.record.remarks.append(f"the formula {quoted(formula)} was not understood.")
            return 0
