"""How much of each pack is mechanics, and how much a reminder only."""

from collections.abc import Sequence

from scripts.compare_packs import pack
from tracker.model.action import Action
from tracker.model.ruleset import RuleSet
from tracker.notation.values import GAMES
from tracker.rules.creatures import held

_HEADINGS = (
    "Pack",
    "Spells with mechanics",
    "Spells with a reminder only",
    "Actions and traits with mechanics",
    "Actions and traits with a reminder only",
)


def table() -> str:
    rows = [_HEADINGS, ("---", *["---:"] * 4)]
    for game in GAMES:
        rules = pack.rules_of(game)
        actions = [action for monster in pack.built_in_monsters(game) for action in monster.actions]
        counts = (*_split(pack.built_in_spells(game), rules), *_split(actions, rules))
        rows.append((f"`{game}`", *(f"{count:,}" for count in counts)))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _split(actions: Sequence[Action], rules: RuleSet) -> tuple[int, int]:
    with_mechanics = sum(has_mechanics(action, rules) for action in actions)
    return with_mechanics, len(actions) - with_mechanics


def has_mechanics(action: Action, rules: RuleSet) -> bool:
    """Its own, or modifiers or triggers that the rules define under its name."""
    defined = held.definition_of(rules, action.name)
    return action.has_mechanics or bool(defined and (defined.modifiers or defined.triggers))
