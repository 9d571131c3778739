"""The figures that a GM asks of a creature, as they stand now."""

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.notation.values import ABILITIES
from tracker.rules.creatures import armour, bonuses, figures

_ENTERED = {"sr": "SR {}", "cmb": "CMB {:+}", "thac0": "THAC0 {}"}


def other_acs(state: Campaign, creature: Creature) -> dict[str, int | None]:
    stats, three_acs, found = creature.stats, state.rules.mechanics.three_acs, {}
    if three_acs and stats.ac is not None:
        found["Touch"] = armour.armour_class(state, creature, "touch")
        found["flat-footed"] = armour.armour_class(state, creature, flat_footed=True)
    if "cmd" in stats.figures or (three_acs and stats.classes):
        found["CMD"] = armour.armour_class(state, creature, "cmd")
    return found


def passives(state: Campaign, creature: Creature) -> dict[str, int]:
    """A character's, for each skill that notices things, where its figures tell."""
    stats = creature.stats
    return {
        skill: bonuses.passive(state, creature, skill)
        for skill in dict.fromkeys(state.rules.mechanics.noticed_by.values())
        if creature.pc
        and (
            skill in stats.figures
            or skill in stats.skills
            or (skill == "perception" and "wis" in stats.scores)
        )
    }


def facts(state: Campaign, creature: Creature) -> list[str]:
    entered = creature.stats.figures
    found = [f"{name} {ac}" for name, ac in other_acs(state, creature).items()]
    found += [f"Passive {skill.title()} {n}" for skill, n in passives(state, creature).items()]
    if dc := bonuses.spell_dc(state.rules, creature):
        found.append(f"Spell DC {dc}")
    found += [text.format(entered[key]) for key, text in _ENTERED.items() if key in entered]
    found += [f"played by {creature.player}"] if creature.player else []
    return found + (["retainer"] if creature.retainer else [])


def saves(state: Campaign, creature: Creature) -> dict[str, str]:
    """All of them for one who has a class, and otherwise those that were entered."""
    rules, names = state.rules, list(creature.stats.saves)
    if creature.stats.classes:
        names = [n for n in rules.game.saves or ABILITIES if n not in rules.mechanics.same_saves]
    bases = {name: bonuses.save_basis(rules, creature, name) for name in names}
    return {
        name: f"{basis.bonus:+}" if basis.target is None else str(basis.target)
        for name, basis in bases.items()
    }


def skills(state: Campaign, creature: Creature) -> str:
    rules = state.rules
    known = (name for name in creature.stats.skills if name in rules.mechanics.skills)
    return ", ".join(f"{n.title()} {bonuses.check_bonus(rules, creature, n):+}" for n in known)


def scores(state: Campaign, creature: Creature) -> list[str]:
    return [
        f"{name.title()} {figures.score(state.rules, creature, name)}"
        for name in figures.scored(state.rules, creature)
    ]
