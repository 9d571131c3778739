"""Importing files, and the GM's own monsters."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from tracker.commands.arguments import edits, plain
from tracker.commands.arguments.amounts import spaced
from tracker.commands.arguments.creatures import monsters_fitting, spells_fitting
from tracker.commands.arguments.reading import Reading, Stage, declare
from tracker.commands.context import Context
from tracker.commands.registry import Topic
from tracker.commands.requests import Answer, LibraryChange
from tracker.errors import TrackerError
from tracker.model.action import Action
from tracker.model.intents.roster import Edits, ImportSheets
from tracker.model.monster import Monster
from tracker.model.refusals import Refused
from tracker.notation.damage import Damage, read_damage
from tracker.notation.defences import DAMAGE_TYPES
from tracker.notation.names import pick
from tracker.notation.saves import Save, read_save
from tracker.notation.text import fold, listed, quoted, tidy, valid_name
from tracker.notation.values import GAMES
from tracker.rules.roster import editing
from tracker.views import lookups, stat_block

if TYPE_CHECKING:
    from tracker.content.monsters.catalog import Catalog

command = Topic("The library")

_FIGURES = ("hp", "ac", "bonus", "xp", "morale", "cr", "level")
_WORDS = ("type", "size", "speed", "senses")


@command(
    "import",
    "Import monsters to your library, and characters to the party.",
    "import party.csv",
    uses_files=True,
)
def import_(context: Context, paths: list[Path] = plain.files("FILE...")) -> LibraryChange:
    from tracker.importers.files import read_files
    from tracker.importers.report import report

    bestiary = context.library.bestiary
    result = read_files(paths, bestiary, context.state.rules.game.name, context.report_progress)
    sheets = ImportSheets(tuple(result.sheets)) if result.sheets else None
    return LibraryChange(
        report(result, bestiary), [*result.monsters, *result.spells], intent=sheets
    )


def _entry_name(usage: str, what: str, search: Callable[[Reading, str], list[str]]) -> str:
    def read(reading: Reading) -> str:
        return valid_name(f"{reading.take(what).text} {reading.phrase()}")

    return declare(usage, read, search=search, begins_name=True)


def _texts(keys: Sequence[str]) -> dict[str, str]:
    return declare(
        "", lambda r: {key: text for key in keys if (text := r.option(key))}, Stage.ANYWHERE
    )


class ActionEdits(Struct, frozen=True):
    name: str | None = None
    to_hit: int | None = None
    damage: tuple[Damage, ...] | None = None
    save: Save | None = None
    recharge: int | None = None


def _action() -> ActionEdits:
    def read(reading: Reading) -> ActionEdits:
        name, damage, save = map(reading.option, ("action", "dmg", "save"))
        types = dict.fromkeys((*reading.state.rules.game.damage_types, *DAMAGE_TYPES))
        return ActionEdits(
            valid_name(name) if name else None,
            reading.figure("hit", -100, 100),
            read_damage(spaced(damage), list(types)) if damage else None,
            read_save(save) if save else None,
            reading.figure("recharge", 0, 6),
        )

    return declare("[action=NAME hit=N dmg=DAMAGE]", read, Stage.ANYWHERE)


@command(
    "monster",
    "Show a monster of your library, or write or change one. Those on the table stay as they are.",
    'monster Mudling hp=2d8 ac=12 action=Slam hit=3 dmg="1d6+1 bludgeoning"',
)
def monster(
    context: Context,
    name: str = _entry_name("MONSTER", "a name", monsters_fitting),
    given: Edits = edits.stat_block_edits(),
    figures: dict[str, str] = _texts(_FIGURES),
    words: dict[str, str] = _texts(_WORDS),
    action: ActionEdits = _action(),
    source: str | None = plain.option("from", "MONSTER"),
    game_name: str | None = plain.option("game", "GAME", lambda _: GAMES),
    delete: bool = plain.flag("delete"),
) -> LibraryChange | Answer:
    from tracker.content.monsters import made_up

    catalog = _catalog(context, game_name)
    is_edited = source or figures or words or given != Edits() or action != ActionEdits()
    if delete and not is_edited:
        key = catalog.bestiary.own_key(catalog.game, name)
        return LibraryChange([f"{name} is deleted from your library."], deleted=[key])
    if delete:
        raise TrackerError("Delete a monster or change it, but not both at once.")
    if not is_edited:
        return Answer(stat_block.lines(catalog.find(name), context.state.rules))
    old = catalog.find(source) if source else catalog.get(name)
    if not old and "hp" not in figures:
        raise TrackerError(f"{quoted(name)} is new, so it needs hit points, such as hp=2d8.")
    _check_types(context, given, action)
    old = replace(old, name=name if source else old.name) if old else Monster(name, 1, catalog.game)
    new = replace(
        old,
        scores=old.scores | given.scores,
        saves=old.saves | given.saves,
        defences=editing.edited_defences(old.defences, given),
        actions=_with_action(old.actions, action),
        type=tidy(words.get("type", old.type)),
        size=tidy(words.get("size", old.size)),
        speed=tidy(words.get("speed", old.speed)),
        senses=tidy(words.get("senses", old.senses)),
    )
    new = made_up.alter(new, figures, old)
    return LibraryChange(
        [f"Saved in your library: {new.name}.", *stat_block.lines(new, context.state.rules)[1:]],
        [new],
    )


def _catalog(context: Context, game_name: str | None) -> "Catalog":
    from tracker.content.monsters.catalog import Catalog

    own = context.catalog
    game = next((game for game in GAMES if game == (game_name or own.game).lower()), None)
    if not game:
        raise TrackerError(f"game= takes {listed(GAMES, 'or')}, not {quoted(game_name or '')}.")
    return own if game == own.game else Catalog(own.bestiary, game)


def _check_types(context: Context, given: Edits, action: ActionEdits) -> None:
    game, dealt = context.state.rules.game, (part.type for part in action.damage or ())
    doubts = chain(
        editing.doubts_about_defences(game, given), editing.doubts_about_types(game, dealt)
    )
    if not context.force and (doubt := next(doubts, None)):
        raise Refused(doubt, can_force=True)


def _with_action(actions: tuple[Action, ...], given: ActionEdits) -> tuple[Action, ...]:
    """An action that is changed keeps its place, since the first is the usual one."""
    if given == ActionEdits():
        return actions
    name = given.name or "Attack"
    old = next((found for found in actions if found.name.casefold() == name.casefold()), None)
    new = old or Action(name)
    new = replace(
        new,
        to_hit=new.to_hit if given.to_hit is None else given.to_hit,
        damage=given.damage or new.damage,
        save=given.save or new.save,
        recharge=new.recharge if given.recharge is None else given.recharge,
    )
    if new.damage and new.to_hit is None and not new.save:
        new = replace(new, to_hit=0)
    return tuple(new if found is old else found for found in actions) if old else (*actions, new)


@command("spell", "Show a spell of your library, or delete one of your own.", "spell fireball")
def spell(
    context: Context,
    name: str = _entry_name("SPELL", "a spell", spells_fitting),
    delete: bool = plain.flag("delete"),
) -> LibraryChange | Answer:
    spells, rules = context.library.bestiary.spells, context.state.rules
    if delete:
        key = spells.own_key(rules.game.name, name)
        return LibraryChange([f"{name} is deleted from your library."], deleted=[key])
    return Answer(lookups.spell_lines(spells.find(rules.game.name, name), rules))


@command("lookup", "Read a condition, a trait, a spell or a monster.", "lookup restrained")
def lookup(context: Context, name: str = plain.name("NAME", "a name")) -> Answer:
    rules, bestiary = context.state.rules, context.library.bestiary
    if not (pages := lookups.pages(rules, bestiary, name)):
        names = {fold(topic.name): topic.name for topic in lookups.topics(rules, bestiary)}
        whole = pick(name, names.values(), "condition, spell or monster")
        pages = lookups.pages(rules, bestiary, whole)
    return Answer([line for page in pages for line in ("", *page)][1:])
