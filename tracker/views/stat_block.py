"""A monster's stat block in words."""

from collections.abc import Iterator, Mapping, Sequence

from tracker.model.action import Action
from tracker.model.creature import Creature
from tracker.model.monster import Monster
from tracker.model.ruleset import RuleSet
from tracker.notation import spell_lists
from tracker.notation.spell_lists import Listed
from tracker.rules.creatures import armour, held
from tracker.views.phrases.actions import action_label, action_text
from tracker.views.phrases.rolls import ac_figure, defence_lines

CASTING = "Casting:"
_FIGURES = {
    "touch": "touch {}",
    "flat-footed": "flat-footed {}",
    "cmb": "CMB {:+}",
    "cmd": "CMD {}",
    "sr": "SR {}",
    "thac0": "THAC0 {}",
}


def entry_text(action: Action, rules: RuleSet) -> str:
    """A trait that the rules define has their reminder, and one that was imported its own text."""
    text = action_text(action)
    if action.unread:
        return f"{text} [unread: {', '.join(action.unread)}] {action.text}".strip()
    has_reminder = action.about or (
        action.kind == "trait" and action.effect and action.effect.about
    )
    if not has_reminder and (definition := held.definition_of(rules, action.name)):
        text = f"{text} {definition.about}".strip()
    elif not (action.about or action.has_mechanics):
        text = f"{text} {action.text}".strip()
    return text or action.text


def summary(monster: Monster) -> str:
    rank = f"CR {monster.cr}" if monster.cr else f"HD {monster.level}" if monster.level else ""
    xp = f"{monster.xp:,} XP" if monster.xp else ""
    parts = [
        f"{monster.size} {monster.type}".strip(),
        monster.alignment,
        f"{rank} ({xp})" if rank and xp else rank or xp,
        f"morale {monster.morale}" if monster.morale else "",
    ]
    text = ", ".join(filter(None, parts))
    return text[:1].upper() + text[1:]


def lines(monster: Monster, rules: RuleSet) -> list[str]:
    ac = armour.ascending(rules, monster.ac)
    figures = [
        "" if ac is None else f"AC {ac_figure(rules, ac)}",
        f"{monster.hp} HP" + (f" ({monster.hit_dice})" if monster.hit_dice else ""),
        *(_FIGURES[key].format(n) for key, n in monster.figures.items() if key in _FIGURES),
    ]
    legendary = {
        "Legendary actions: {} a round": monster.legendary_actions,
        "Legendary Resistance: {} a day": monster.legendary_resistances,
    }
    actions = sorted(monster.actions, key=lambda action: action.kind == "trait")
    found = [
        monster.name,
        summary(monster),
        ", ".join(filter(None, figures)),
        " ".join(f"{name.title()} {score}" for name, score in monster.scores.items()),
        _saves_line(monster.saves, signed=not rules.mechanics.saves_are_targets),
        ", ".join(f"{name.title()} {bonus:+}" for name, bonus in monster.skills.items()),
        *defence_lines(monster.defences),
        *(
            f"{action_label(action)}: {entry_text(action, rules)}".rstrip(": ")
            for action in actions
        ),
        *(f"{heading} {names}" for heading, names in spell_lists_of(monster)),
        *(line.format(count) for line, count in legendary.items() if count),
        *body_lines(monster),
        monster.environments and f"Found in: {', '.join(monster.environments)}",
    ]
    return [str(line) for line in found if line]


def spell_lists_of(monster: Monster, creature: Creature | None = None) -> Iterator[tuple[str, str]]:
    """Each heading and its spells; with a creature, also the uses that it has left."""

    def name(spell: Listed, takes_slot: bool) -> str:
        feature = creature.feature(spell.name) if creature and not takes_slot else None
        is_counted = spell.by_level and spell.uses > 1
        remarks = [
            f"{feature.left} left" if feature and feature.left < feature.max else "",
            f"×{spell.uses}" if is_counted else "",
            f"level {spell.level}" if spell.level and not spell.by_level else "",
            f"DC {spell.dc}" if spell.dc else "",
            spell.remark,
        ]
        said = ", ".join(filter(None, remarks))
        return spell.name.lower() + (f" ({said})" if said else "")

    for casting in monster.casting:
        figures = [
            f"level {casting.level}" if casting.level else "",
            f"DC {casting.dc}" if casting.dc else "",
            "" if casting.to_hit is None else f"{casting.to_hit:+} to hit",
            f"slots {'/'.join(map(str, casting.slots))}" if casting.slots and not creature else "",
        ]
        if how := ". ".join(filter(None, (", ".join(filter(None, figures)), casting.about))):
            yield CASTING, how
        lists = {heading: spell_lists.read(heading, t) for heading, t in casting.spells.items()}
        for heading, spells in sorted(lists.items(), key=_strongest_first):
            names = (name(spell, spell.by_level and bool(casting.slots)) for spell in spells)
            yield f"{heading.capitalize()}:", ", ".join(names)


def _strongest_first(entry: tuple[str, Sequence[Listed]]) -> int:
    """Lists that do not go by level keep their order, after those that do."""
    return -max((spell.level or 0 for spell in entry[1] if spell.by_level), default=0)


def _saves_line(saves: Mapping[str, int], signed: bool) -> str:
    each = ", ".join(
        f"{name.title()} {bonus:{'+' if signed else ''}}" for name, bonus in saves.items()
    )
    return each and f"Saves {each}"


def body_lines(monster: Monster) -> list[str]:
    regrowth = monster.regeneration
    stopped = "/".join(regrowth.stopped_by) if regrowth else ""
    found = [
        f"Regenerates {regrowth.amount}{stopped and f', unless it took {stopped}'}"
        if regrowth
        else "",
        monster.speed and f"Speed {monster.speed}",
        monster.space and f"Space {monster.space}",
        monster.senses and f"Senses {monster.senses}",
        monster.languages and f"Languages: {monster.languages}",
        monster.appearing and f"Appearing: {monster.appearing}",
        monster.treasure and f"Treasure: {monster.treasure}",
    ]
    return list(filter(None, found))
