"""Hit points, effects and groups of creatures in words."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.effect import Duration, Effect
from tracker.model.ruleset import RuleSet
from tracker.model.world import Band
from tracker.notation.dice import is_rolled
from tracker.notation.durations import MINUTE, time_left
from tracker.notation.plurals import counted, possessive
from tracker.notation.text import listed
from tracker.notation.values import REST_KINDS
from tracker.rules.combat import difficulty
from tracker.rules.combat.difficulty import Difficulty
from tracker.rules.creatures import bonuses, figures, held, modifiers
from tracker.views import countdowns, sheet
from tracker.views.phrases.rolls import defence_lines, modifier_text, selector_text
from tracker.views.phrases.time import rest_title

HealthLevel = Literal["unhurt", "hurt", "bloodied", "near death"]


def health_level(hp: int, maximum: int) -> HealthLevel:
    if hp >= maximum:
        return "unhurt"
    if 4 * hp < maximum:
        return "near death"
    return "bloodied" if 2 * hp < maximum else "hurt"


def health_word(rules: RuleSet, creature: Creature) -> str:
    """All that players learn of a monster's hit points."""
    if creature.lair:
        return ""
    if creature.down:
        return "dead" if creature.dead else "down"
    level = health_level(creature.hp, creature.max_hp)
    # Where the game has the word, exactly half may count.
    return "bloodied" if level == "hurt" and figures.bloodied(rules, creature) else level


def hp_change(before: Creature, after: Creature) -> str:
    """`12 → 5`, or `Bruises 15 → 0, Wounds 26 → 11`."""
    if before.hp == after.hp:
        return f"stays at {after.hp}"
    if len(before.pools) != len(after.pools) or len(after.pools) == 1:
        return f"{before.hp} → {after.hp}"
    pairs = zip(before.pools, after.pools, strict=True)
    return ", ".join(f"{b.name.title()} {a.hp} → {b.hp}" for a, b in pairs if a.hp != b.hp)


def pool_words(creature: Creature) -> list[str]:
    several = creature.pools if len(creature.pools) > 1 else ()
    return [f"{pool.name.title()} {pool.hp}/{pool.max}" for pool in several]


def hp_summary(creature: Creature) -> str:
    """`41/51 HP`, with each pool where there are several."""
    whole, each = f"{creature.hp}/{creature.max_hp} HP", pool_words(creature)
    return f"{whole} ({', '.join(each)})" if each else whole


def hit_dice_summary(creature: Creature) -> str:
    return ", ".join(f"{size.left}/{size.max} d{size.sides}" for size in creature.hit_dice)


def names_of(creatures: Iterable[Creature], most: int = 8) -> str:
    return listed((creature.name for creature in creatures), most=most)


def labels_of(creatures: Iterable[Creature]) -> str:
    """Those among them whom players can see."""
    return listed(creature.label for creature in creatures if not creature.hidden)


def countdown(state: Campaign, duration: Duration, now: int | None = None) -> str:
    """`3r` or `50m`; empty for an effect that has no length."""
    if duration.ends is None:
        return ""
    # In a fight it drops at its own point in the order, and not at the top of the round.
    left = duration.ends - (
        duration.counted if duration.point else state.now if now is None else now
    )
    if left <= MINUTE and (state.combat or left < MINUTE):
        return f"{-(-left // state.round_length)}r"
    return time_left(left)


def effect_name(state: Campaign, effect: Effect) -> str:
    if effect.spell:
        return f"{effect.name} on {effect.spell}"
    if left := countdowns.of_effect(state, effect):
        return f"{effect.name} {left.text}"
    definition = held.definition_for(state.rules, effect) if effect.count else None
    is_counted = definition and (definition.counter or definition.wears_out)
    return f"{effect.name} {effect.count}" if is_counted else effect.name


def with_like_effects_summed(state: Campaign, creature: Creature) -> Creature:
    """For a row: what it has lost of its scores as one `Str -4`, and nothing said twice."""
    lost: Counter[str] = Counter()
    shown: dict[tuple[str, str], Effect] = {}
    for effect in creature.effects:
        lost.update(effect.losses)
        left = countdown(state, effect.duration)
        if not effect.losses or left or effect.duration.until or effect.damage:
            shown.setdefault((effect_name(state, effect), left), effect)
    if not lost and len(shown) == len(creature.effects):
        return creature
    sums = (Effect(f"{ability.title()} -{total}") for ability, total in lost.items())
    return replace(creature, effects=(*shown.values(), *sums))


def saves_now(state: Campaign, creature: Creature) -> tuple[dict[str, str], list[str]]:
    """Each save with every fixed bonus that holds whatever it is against, and their names."""
    rules, found, counted = state.rules, {}, []
    for name in sheet.saves(state, creature):
        basis = bonuses.save_basis(rules, creature, name)
        selectors = ("save", *(f"save.{each}" for each in bonuses.save_spellings(rules, name)))
        tags = frozenset([name, *(["untrained"] if basis.untrained else [])])
        applied = modifiers.to_roll(state, creature, selectors, modifiers.Circumstances(tags))
        fixed = figures.stacked(rules, (e for e in applied if not is_rolled(e.modifier.value)))
        counted += [each.name for each in fixed if figures.worth(rules, each)]
        more = sum(figures.worth(rules, each) for each in fixed)
        found[name] = (
            f"{basis.bonus + more:+}" if basis.target is None else str(basis.target - more)
        )
    return found, list(dict.fromkeys(counted))


def effect_details(state: Campaign, effect: Effect, now: int | None = None) -> str:
    def name(id: int | None) -> str:
        return state.creatures[id].name if id in state.creatures else "its caster"

    def whose(id: int | None) -> str:
        return possessive(state.creatures[id].name) if id in state.creatures else "its"

    duration = effect.duration
    parts = [countdown(state, duration, now)]
    if duration.until in ("start", "end"):
        parts.append(f"to the {duration.until} of {whose(duration.who)} next turn")
    elif duration.until == "save":
        save = duration.save
        dc = f" DC {save.dc}" if save and save.dc else ""
        parts.append(f"{save.ability.title()} save{dc} ends it" if save else "save ends it")
    elif duration.until in REST_KINDS:
        parts.append(f"for {counted(duration.rests, 'more ' + rest_title(state, duration.until))}")
    if effect.damage:
        parts.append(f"{effect.damage.dice} {effect.damage.type or 'damage'} a round")
    if effect.healing:
        parts.append(f"heals {effect.healing} a round")
    if effect.drain:
        parts.append(f"maximum HP -{effect.drain}")
    parts += [f"{ability.title()} -{lost}" for ability, lost in effect.losses.items()]
    parts += [f"{selector_text(m.to[0])} {modifier_text(m)}" for m in effect.modifiers]
    parts += [line[0].lower() + line[1:] for line in defence_lines(effect.defences)]
    if effect.fragile:
        parts.append("damage ends it")
    if effect.part_of:
        parts.append(f"while {effect.part_of}")
    if effect.escape:
        parts.append(f"escape DC {effect.escape}")
    if effect.source in state.creatures and effect.source != effect.by:
        parts.append(f"from {name(effect.source)}")
    if effect.by:
        parts.append(f"while {name(effect.by)} concentrates")
    return ", ".join(filter(None, parts))


def headcount(state: Campaign, bands: Iterable[Band]) -> str:
    return listed(f"{band.count} × {state.monsters[band.monster].name}" for band in bands)


def difficulty_text(state: Campaign, rating: Difficulty | None) -> str:
    if not rating:
        return ""
    rule = state.rules.game.difficulty
    figure = f"{rating.total:,} {'XP' if rule.measure == 'xp' else 'HD'}"
    return f"{rating.step or 'trivial'}, {figure}" if rule.steps else figure


def prepared_text(state: Campaign, name: str, bands: tuple[Band, ...]) -> str:
    rating = difficulty_text(state, difficulty.of_bands(state, bands))
    return f"{name}: {headcount(state, bands)}{f' ({rating})' if rating else ''}."
