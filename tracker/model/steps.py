"""What an action or a trigger does: a small tree of tests and deeds."""

from collections.abc import Iterable, Iterator
from typing import Literal

from tracker.notation.saves import Save
from tracker.notation.values import Ability, Count, Formula, Positive, Written

Until = Literal["start", "end", "save", "short", "long", "extended", "rest"]


class Step(Written, frozen=True):
    """Its keys are carried out in the order in which they stand here."""

    to: Literal["subject", "other"] = "subject"  # The other one is the attacker, or the source.
    use: str = ""  # An ability to spend. With none of it left, the step is skipped.
    let: dict[str, Formula] = {}  # Variables for this step and later ones.
    say: str = ""

    stay_at: Formula = ""  # Only on "falling": the hit leaves it with these HP.
    damage: Formula = ""
    type: str = ""
    heal: Formula = ""
    temp: Formula = ""
    lose_levels: Count = 0
    end: str = ""

    give: str = ""
    count: Formula = ""  # The effect's own number. A counter goes up or down by it.
    drain: Formula = ""  # Of the maximum HP.
    lose: dict[Ability, Formula] = {}
    each_round: Formula = ""  # Damage of `type`, while the effect lasts.
    lasts: str = ""
    until: Until | None = None
    whose: Literal["subject", "other"] = "subject"  # The turn that `until` means.
    save_ends: Save | None = None
    escape: Count = 0  # The DC of the check that ends it.
    ends_on_damage: bool = False
    part_of: str = ""  # It is given only to one who has this effect, and ends with it.

    status: Literal["dying", "stable", "dead"] | None = None
    one_of: tuple["Step", ...] = ()  # A table, from which one row is drawn.
    weight: Positive = 1  # As such a row.

    test: str = ""  # Such as "d20 <= str_score".
    save: str = ""
    dc: Formula = "0"  # 0 is the creature's own number, in a game that has those.
    passed: tuple["Step", ...] = ()
    failed: tuple["Step", ...] = ()


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from every_step((*step.one_of, *step.passed, *step.failed))
