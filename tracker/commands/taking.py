"""From the name of an action or a spell to an intent, with all that it needs of the library."""

import re

import msgspec
from msgspec.structs import replace

from tracker.commands.context import Context
from tracker.errors import TrackerError
from tracker.model.action import Action, Spell
from tracker.model.definition import every_step
from tracker.model.effect import Effect
from tracker.model.intents.base import Ids, Manner
from tracker.model.intents.fights import Attack, Cast, Summoned
from tracker.notation import spell_lists
from tracker.notation.defences import DAMAGE_TYPES
from tracker.notation.names import matching
from tracker.notation.text import fold
from tracker.rules.actions import casting, spelling_out
from tracker.rules.creatures import figures, repertoire, spells


def taking(context: Context, actors: Ids, targets: Ids, name: str, manner: Manner) -> Attack | Cast:
    state, actor = context.state, context.state.creatures[actors[0]]
    action = next((a for a in repertoire.all_actions(state, actor) if a.name == name), Action(""))
    for listed in spell_lists.read(spell_lists.AT_WILL, action.casts):
        spell = context.library.bestiary.spells.find(state.rules.game.name, listed.name)
        return with_summons(context, Cast(actor.id, spell, targets, manner=manner, via=name))
    if not action.summons:
        return Attack(actors, targets, name, manner)
    text = spelling_out.filled(action, figures.variables(state.rules, actor)).summons
    return Attack(actors, targets, name, manner, summoned(context, text))


def spell_named(context: Context, who: int, name: str) -> Spell:
    """An abbreviation is first tried on the caster's own list."""
    state, shelf = context.state, context.library.bestiary.spells
    game = state.rules.game.name
    own = matching(name, {entry.listed.name for entry in spells.known(state, state.creatures[who])})
    if len(own) == 1:
        return shelf.find(game, own[0])
    # Where two classes have different spells of one name, it is the caster's own.
    twins = [one for one in shelf.listings(game) if fold(one.name).startswith(f"{fold(name)} (")]
    classes = state.creatures[who].stats.classes.keys()
    twin = min(twins, key=lambda one: classes.isdisjoint(one.type.split()), default=None)
    return shelf.find(game, twin.name if twin else name)


def of_another_type(spell: Spell, kind: str) -> Spell:
    """For one whose caster chooses: this type of damage in place of the first that it names."""
    mechanics = msgspec.json.encode(replace(spell, name="", about="", text="")).decode()
    usual = re.search(rf"\b({'|'.join(DAMAGE_TYPES)})\b", mechanics)
    if not usual:
        raise TrackerError(f"{spell.name} has no type of damage to choose.")
    changed = msgspec.json.decode(re.sub(rf"\b{usual[1]}\b", kind, mechanics), type=Spell)
    return replace(changed, name=spell.name, about=spell.about, text=spell.text)


def with_summons(context: Context, cast: Cast, text: str | None = None) -> Cast:
    """`text` is the GM's choice of creatures, in place of the spell's usual one."""
    if text is None and cast.spell.summons:
        text = casting.plan(context.state, cast).action.summons
    return replace(cast, summoned=summoned(context, text)) if text and text != "nobody" else cast


def summoned(context: Context, text: str) -> Summoned:
    from tracker.content.worlds.bands import read_bands

    catalog = context.catalog
    return tuple((band.count, catalog.monsters[band.monster]) for band in read_bands(text, catalog))


def as_its_spell_gives(
    context: Context, effect: Effect, length: str, target: int
) -> tuple[Effect, str]:
    """A condition with a spell's name does what the spell does, and by default for as long."""
    state = context.state
    spell = context.library.bestiary.spells.get(state.rules.game.name, effect.name)
    if not (spell and spell.effect):
        return effect, length
    how = casting.plan(state, Cast(effect.by or effect.source or target, spell, free=True))
    steps = every_step(spelling_out.with_steps(state.rules, how.action).steps)
    step = next(step for step in steps if step.give == spell.name.lower())
    has_own_end = length or effect.duration.until
    return replace(effect, definition=step.effect), length if has_own_end else step.lasts
