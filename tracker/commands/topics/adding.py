"""Putting creatures on the table."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.commands.arguments import edits, plain
from tracker.commands.arguments.creatures import Some, monsters_fitting, only, some_of_them
from tracker.commands.arguments.reading import Missing, Reading, Stage, declare
from tracker.commands.context import Context
from tracker.commands.registry import Topic, example_of
from tracker.commands.requests import Answer
from tracker.errors import TrackerError
from tracker.model.creature import Side
from tracker.model.intents.adventure import DeployRoom
from tracker.model.intents.roster import AddCreatures, AddLair, Deploy, Edits, Prepare
from tracker.model.monster import Monster
from tracker.notation import dice
from tracker.notation.dice import MAX_NUMBER, number
from tracker.notation.names import pick
from tracker.notation.plurals import singulars
from tracker.notation.text import fold, quoted, valid_name
from tracker.views.phrases.creatures import prepared_text

if TYPE_CHECKING:
    from tracker.content.monsters.catalog import Catalog

command = Topic("Adding creatures")


def _times() -> str:
    def read(reading: Reading) -> str:
        found = reading.matching(r"[x×]([0-9]+)")
        return str(number(found[1], "The count", 1)) if found else ""

    return declare("[xN]", read, Stage.ANYWHERE)


def _counted_name() -> tuple[str, str]:
    """A count that stands before the name, if any, and the name."""

    def read(reading: Reading) -> tuple[str, str]:
        first = reading.take("a name")
        if first.plain.isdecimal() and reading.words:
            return str(number(first.plain, "The count", 1)), valid_name(reading.phrase())
        return "", valid_name(f"{first.text} {reading.phrase()}")

    return declare("NAME", read, search=monsters_fitting, begins_name=True)


@command(
    "add",
    "Add monsters from the library, or make someone up with hp= or pc. hp=roll rolls each one's.",
    "add goblin x4",
)
def add(
    context: Context,
    counted_name: tuple[str, str] = _counted_name(),
    times: str = _times(),
    side: str = plain.keyword("pc", "ally"),
    hidden: bool = plain.flag("hidden"),
    hp_text: str | None = plain.option("hp"),
    max_text: str | None = plain.option("max"),
    retainer: bool = plain.flag("retainer"),
    caster: Some = some_of_them("by", "[by=WHO]"),
    given: Edits = edits.new_creature_edits(),
) -> AddCreatures:
    count, name = counted_name
    if times and count:
        count, name = "", f"{count} {name}"
    hp, _, maximum = (hp_text or "").partition("/")
    maximum, monster = max_text or maximum, None
    if side != "pc":
        made_up = bool(
            maximum or given.hit_dice is not None or given.classes or hp.lower() not in ("", "roll")
        )
        count, name, monster = _from_library(context.catalog, times or count, name, made_up)
    formula = maximum or hp
    if formula.lower() == "roll":
        formula = monster.hit_dice if monster else ""
    if not formula and monster and not given.hit_dice:
        formula = str(monster.hp)
    if formula and not 1 <= dice.bounds(formula)[1] <= MAX_NUMBER:
        raise TrackerError(f"Hit points must be from 1 to 1,000,000, not {quoted(formula)}.")
    given = replace(
        given,
        retainer=given.retainer or retainer,
        # What it has earned, and no longer what it is worth to beat.
        xp=0 if given.xp is None and (retainer or given.retainer) else given.xp,
        side=given.side or _side(side, retainer or bool(given.retainer)),
        hp=number(hp, "hp=", -MAX_NUMBER) if hp and maximum else None,
    )
    by = only(caster) if caster and caster != "all" else None
    if by and given.retainer:
        raise TrackerError("by= is for what a spell has summoned. A retainer needs none.")
    return AddCreatures(
        name, monster, times or count or "1", formula, bool(maximum), hidden, given, by
    )


def _side(word: str, is_retainer: bool) -> Side | None:
    if word == "pc":
        return "pc"
    return "ally" if word or is_retainer else None


def _from_library(
    catalog: "Catalog", count: str, name: str, made_up: bool
) -> tuple[str, str, Monster | None]:
    """The count and the name, which may have been typed as a table's row is, and the monster."""
    if monster := catalog.get(name):
        return count, name, monster
    from tracker.content.worlds import bands

    written, rest = ("", name) if count else bands.count_and_name(name)
    if written and (not made_up or dice.is_rolled(written)):  # "Two Toes" may be someone's name.
        count, name = bands.sound_count(written), rest
    if made_up:
        names = [name, *(singulars(fold(name)) if count else ())]
        return count, name, next(filter(None, map(catalog.get, names)), None)
    try:
        return count, name, catalog.find(name)
    except TrackerError as error:
        raise TrackerError(f"{error} To make one up, add hp=.") from None


@command("lair", "Add a lair's turn, fixed on 20 and losing ties.")
def lair(
    context: Context,
    name: str = plain.phrase("[NAME]"),
    score: int | None = plain.figure("init", -1000, 1000),
) -> AddLair:
    return AddLair(valid_name(name or "Lair"), 20 if score is None else score)


@command(
    "prepare",
    "Save an encounter by name. Alone, it lists them with their difficulty for this party.",
    "prepare ambush 4 goblins and an ogre hidden",
    free_text=True,
)
def prepare(
    context: Context,
    name: str = plain.first_word("[NAME]"),
    text: str = plain.text("[CREATURES|off]"),
) -> Prepare | Answer:
    from tracker.content.worlds.bands import read_bands

    state = context.state
    if not name:
        lines = [prepared_text(state, key, bands) for key, bands in state.prepared.items()]
        return Answer(lines or [f"None is prepared. Try: {example_of('prepare')}"])
    if not text:
        raise Missing("its creatures")
    if text.lower() == "off":
        return Prepare(pick(name, state.prepared, "prepared encounter"))
    return Prepare(name.lower(), read_bands(text, context.catalog), context.catalog.monsters)


@command(
    "deploy", "Put a prepared encounter on the table, or this room's creatures.", "deploy ambush"
)
def deploy(
    context: Context, name: str = plain.phrase("[PREPARED]", lambda r: r.state.prepared)
) -> Deploy | DeployRoom:
    if not name and context.state.here:
        return DeployRoom(context.state.room)
    if not name:
        raise Missing("a name")
    return Deploy(pick(name, context.state.prepared, "prepared encounter"))
