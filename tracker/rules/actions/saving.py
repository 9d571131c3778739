"""One creature's saving throw."""

from collections.abc import Set

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.action import Action
from tracker.model.creature import Creature
from tracker.model.events.fights import SaveRolled
from tracker.model.intents.base import WILLING, Manner
from tracker.model.refusals import Cannot, Refused
from tracker.notation.saves import Save
from tracker.rules import d20
from tracker.rules.creatures import bonuses, modifiers
from tracker.rules.creatures.modifiers import Circumstances
from tracker.rules.draft import Draft


class Result(Struct, frozen=True):
    saved: bool
    face: int = 0  # 0 where it failed without a roll.
    total: int = 0
    none_on_save: bool = False
    half_on_failure: bool = False


def circumstances(manner: Manner, tags: Set[str], other: Creature | None = None) -> Circumstances:
    if "spell" in tags:
        tags = tags | {"magic"}
    return Circumstances(frozenset(tags), other, frozenset(manner.on), frozenset(manner.off))


def _type_of(draft: Draft, creature: Creature) -> str:
    monster = draft.monsters.get(creature.monster)
    return (monster.type.partition("(")[0].strip().lower() if monster else "") or "humanoid"


def roll(
    draft: Draft,
    creature: Creature,
    save: Save,
    manner: Manner = d20.USUAL,
    against: set[str] | None = None,
    source: Creature | None = None,
    action: Action | None = None,
) -> Result:
    """`against` holds what it is a save against: damage types, conditions, "magic"."""
    rules = draft.rules
    selectors = ("save", *(f"save.{name}" for name in bonuses.save_spellings(rules, save.ability)))
    basis = bonuses.save_basis(rules, creature, save.ability)
    tags = {save.ability, *(against or ()), *(["untrained"] if basis.untrained else [])}
    now = circumstances(manner, tags, source)
    applied = modifiers.to_roll(draft, creature, selectors, now)
    if action and action.save_modifiers:
        if source and _type_of(draft, source) == _type_of(draft, creature):
            now = replace(now, tags=now.tags | {"same type"})
        applied += modifiers.from_action(rules, action, creature, now)
    evasion = (bool(modifiers.named(applied, mode)) for mode in ("none-on-save", "half-on-failure"))
    needed = save.dc or basis.target
    is_willing = WILLING in manner.on and (not source or source.foe == creature.foe)
    if causes := (WILLING,) if is_willing else modifiers.named(applied, "fail"):
        draft.emit(SaveRolled(creature, save, None, needed or 0, False, causes))
        return Result(False, 0, 0, *evasion)
    if needed is None and rules.mechanics.saves_are_targets:
        raise Refused(Cannot(creature, "no save number"))
    rolled = d20.roll(draft, basis.bonus, applied, manner)
    saved = rolled.total >= (needed or 0)
    if rules.mechanics.natural_saves and rolled.face in (1, 20):
        saved = rolled.face == 20
    guessed = basis.guessed and not (save.dc and basis.target)
    draft.emit(SaveRolled(creature, save, rolled, needed or 0, saved, guessed=guessed))
    return Result(saved, rolled.face, rolled.total, *evasion)
