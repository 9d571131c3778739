"""The odds of a fight."""

from typing import cast

from tracker.commands import coming_fights
from tracker.commands.arguments import plain
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.commands.requests import Answer
from tracker.notation.names import pick

command = Topic("Looking ahead")
USUAL_FIGHTS = 1000
_PICKS, _SLOTS = ("random", "weakest", "toughest"), ("freely", "sparingly", "never")


@command(
    "odds",
    "Play the fight on the table, a prepared one or a room's many times. It changes nothing.",
    "odds fights=20",
    uses_files=True,
)
def odds(
    context: Context,
    name: str = plain.phrase("[PREPARED|ROOM]", lambda reading: reading.state.prepared),
    fights: int | None = plain.figure("fights", 1, 1_000_000),
    seed: int | None = plain.figure("seed", listed=False),
    picks: str | None = plain.option("picks", "|".join(_PICKS), lambda _: _PICKS),
    catches: int | None = plain.figure("catches", 1, 1000),
    slots: str | None = plain.option("slots", "|".join(_SLOTS), lambda _: _SLOTS),
    finishes: bool = plain.flag("finish"),
) -> Answer:
    from tracker.simulation import crew, planning
    from tracker.simulation.jobs import Assumptions, Picks, Slots
    from tracker.simulation.odds import added_up
    from tracker.views.odds import report

    assumptions = Assumptions(
        cast(Picks, pick(picks or _PICKS[0], _PICKS, "way to pick targets")),
        catches or 0,
        cast(Slots, pick(slots or _SLOTS[0], _SLOTS, "way to spend slots")),
        finishes,
    )
    state, bestiary = context.state, context.library.bestiary
    bands, count = coming_fights.bands_for(state, name), fights or USUAL_FIGHTS
    plan = planning.for_odds(state, bestiary, bands, assumptions, seed or 0, count)
    results = crew.play(plan.job, None, context.report_progress)
    return Answer(report(plan, added_up(plan.job.tables[0], results)))
