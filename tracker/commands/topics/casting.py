"""Casting spells."""

from tracker.commands import taking
from tracker.commands.arguments import amounts, plain
from tracker.commands.arguments.creatures import any_targets, spells_fitting, who
from tracker.commands.arguments.manner import manner
from tracker.commands.arguments.reading import Missing, Reading, declare
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.errors import TrackerError
from tracker.model.action import Spell
from tracker.model.intents.base import Ids, Manner
from tracker.model.intents.fights import Cast
from tracker.notation.damage import damage_type
from tracker.notation.dice import number

command = Topic("Spells")


def _spell() -> Spell:
    def read(reading: Reading) -> Spell:
        """Its name may be several words without quotes. What is left over is the targets."""
        if not reading.words:
            raise Missing("a spell")
        context, words = reading.context, reading.words
        shelf, game = context.library.bestiary.spells, reading.state.rules.game.name
        for count in (len(words), len(words) - 1):
            name = " ".join(word.text for word in words[:count])
            if name and (spell := shelf.get(game, name)):
                del words[:count]
                return spell
        count = len(words) - (len(words) > 1 and _names_someone(reading))
        name, words[:count] = " ".join(word.text for word in words[:count]), []
        spell = taking.spell_named(context, reading.subjects[0], name)
        if reading.forces and spell.name.lower() == f"{name.lower()} force":
            del reading.forces[0]  # It ends the spell's name, and overrides nothing.
        return spell

    return declare("SPELL", read, search=spells_fitting, begins_name=True)


def _names_someone(reading: Reading) -> bool:
    """Whether the last word is meant for targets. After a quoted name it can be nothing else."""
    *earlier, last = reading.words
    if len(last.pieces) > 1 or reading.line[earlier[-1].start] == '"':
        return True
    try:
        return bool(reading.context.resolve(last.pieces))
    except TrackerError:
        shelf, game = reading.context.library.bestiary.spells, reading.state.rules.game.name
        return not shelf.search(game, " ".join(word.text for word in reading.words), 1)


@command(
    "cast",
    "Cast a spell and spend its slot. total= is the damage or healing that the player called out.",
    "cast Rollo light",
)
def cast(
    context: Context,
    id: int = who(),
    spell: Spell = _spell(),
    ids: Ids = any_targets(living=True),
    level: int | None = plain.figure("level", 0, 20),
    totals: tuple[str, ...] | None = plain.list_option("total", "N"),
    summons: str | None = plain.option("summon", "CREATURES"),
    caster_level: int | None = plain.figure("caster", 1, 100),
    kind: str | None = plain.option("type", "KIND", amounts.type_choices),
    free: bool = plain.flag("free", "ritual"),
    how: Manner = manner("[adv|dis] [+N|-N] [near|far] [with=NAMES] [without=NAMES]"),
) -> Cast:
    called = tuple(number(total, "total=") for total in totals or ())
    if kind:
        spell = taking.of_another_type(
            spell, damage_type(kind.lower(), amounts.damage_types(context.state))
        )
    intent = Cast(id, spell, ids, level, how, called, caster_level=caster_level, free=free)
    return taking.with_summons(context, intent, summons)
