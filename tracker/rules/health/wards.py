"""Effects that stop only so much damage, such as Pathfinder's Stoneskin."""

from collections import Counter
from collections.abc import Callable

from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.events.health import DamageTaken
from tracker.model.ruleset import RuleSet
from tracker.rules.creatures import held
from tracker.rules.draft import Draft
from tracker.rules.effects import ending

Taken = tuple[DamageTaken, ...]


def of(rules: RuleSet, creature: Creature) -> list[Effect]:
    return [
        effect
        for effect in creature.effects
        if effect.count and (rule := held.definition_for(rules, effect)) and rule.wears_out
    ]


def limited(creature: Creature, wards: list[Effect], take: Callable[[Creature], Taken]) -> Taken:
    """What gets through, given `take`, which supposes that every defence holds."""
    others = tuple(effect for effect in creature.effects if effect not in wards)
    taken = list(take(replace(creature, effects=others)))
    for ward in wards:
        left = ward.count
        for index, warded in enumerate(take(replace(creature, effects=(*others, ward)))):
            part = taken[index]
            stopped = min(left, part.dealt - warded.dealt)
            if stopped > 0:
                left -= stopped
                dealt, worn = part.dealt - stopped, part.worn | {ward.id: stopped}
                taken[index] = replace(
                    part,
                    after_resistance=dealt,
                    dealt=dealt,
                    resisted=True,
                    vulnerable=False,
                    worn=worn,
                )
    return tuple(taken)


def wear(draft: Draft, id: int, taken: Taken) -> None:
    worn = sum((Counter(part.worn) for part in taken), Counter[int]())
    if worn:
        effects = (replace(one, count=one.count - worn[one.id]) for one in draft[id].effects)
        draft.update(replace(draft[id], effects=tuple(effects)))
        ending.end(draft, [draft[id]], lambda effect: effect.id in worn and not effect.count)
