"""Rests, watches and Hit Dice."""

from tracker.commands.arguments import amounts, plain
from tracker.commands.arguments.creatures import Some, any_targets, shifts, some_of_them, who
from tracker.commands.arguments.reading import Missing, Reading, Stage, declare
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.commands.requests import Answer
from tracker.errors import TrackerError
from tracker.model.intents.base import Ids
from tracker.model.intents.time import BeginRest, Interrupt, PassTime, SetWatches, SpendHitDice
from tracker.notation.dice import number
from tracker.notation.durations import seconds
from tracker.notation.names import did_you_mean, starting_with
from tracker.notation.values import REST_KINDS, RestKind
from tracker.rules.rests import watches
from tracker.views.phrases.time import watches_text

command = Topic("Rests")


def _kind_or_length() -> RestKind | int:
    def read(reading: Reading) -> RestKind | int:
        first = reading.words[0].text if reading.words else ""
        if kinds := [kind for kind in REST_KINDS if first and starting_with(first, [kind])]:
            del reading.words[0]
            return kinds[0]
        if hint := did_you_mean(first, REST_KINDS):
            raise TrackerError(f"That is no kind of rest.{hint}")
        if not (span := amounts.read_span(reading)):
            raise Missing("short, long, extended or a length of time")
        return span.length

    return declare("short|long|extended|DURATION", read, choices=lambda _: REST_KINDS)


@command(
    "rest",
    "Take a rest, to its end or to an encounter. A plain length of time is only time at rest.",
    "rest short",
)
def rest(
    context: Context,
    what: RestKind | int = _kind_or_length(),
    ids: Ids = any_targets(living=True),
    limit: str | None = plain.option("for", "DURATION"),
    unfed: Some = some_of_them("unfed", "[unfed]"),
    care: bool = plain.flag("care"),
) -> BeginRest | PassTime:
    if isinstance(what, int):
        if limit or unfed:
            raise TrackerError("for= and unfed go with a short, long or extended rest.")
        return PassTime(what, "rest", care=care)
    length = seconds(limit, context.state.round_length) if limit else None
    return BeginRest(what, ids, None if unfed == "all" else unfed or (), length, care)


@command("interrupt", "Break the rest. In an Extended Rest, pass one interrupted day.")
def interrupt(context: Context) -> Interrupt:
    return Interrupt()


def _dice() -> tuple[str, int | None]:
    """How many, if that is given with them, and of what size."""

    def read(reading: Reading) -> tuple[str, int | None]:
        found = reading.matching(r"([0-9]{0,3})d([0-9]{1,3})")
        return (found[1], int(found[2])) if found else ("", None)

    return declare("[dN]", read, Stage.ANYWHERE)


@command(
    "spend",
    "Spend Hit Dice after a rest; or with noheal, on a spell or an item at any time.",
    "spend Rollo 2",
    exact_dice=True,
)
def spend(
    context: Context,
    id: int = who(),
    count: int | None = plain.count("[N]", "The number of dice", 1, 999),
    dice: tuple[str, int | None] = _dice(),
    noheal: bool = plain.flag("noheal"),
) -> SpendHitDice:
    if count and dice[0]:
        raise TrackerError("Give the number of dice once, as in 2 or 2d8.")
    return SpendHitDice(
        id, count or number(dice[0] or "1", "The number of dice", 1), dice[1], not noheal
    )


@command(
    "watches",
    "Show the night's watches, or set them: one word a watch, with - for nobody.",
    "watches Rollo - Svara",
)
def watches_(context: Context, given: tuple[Ids, ...] | None = shifts()) -> SetWatches | Answer:
    if given is not None:
        return SetWatches(given)
    kind = watches.rest_with_watches(context.state)
    return Answer([watches_text(context.state, kind, watches.rota(context.state, kind))])
