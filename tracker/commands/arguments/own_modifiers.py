"""The modifiers that a GM types on a condition: `ac=+2`, `saves=+d4`, `hit=adv`, `resist=fire`."""

from tracker.commands.arguments.edits import read_defence_edits
from tracker.commands.arguments.manner import MODES
from tracker.commands.arguments.reading import Reading
from tracker.errors import TrackerError
from tracker.model.definition import RollModifier
from tracker.notation import dice
from tracker.notation.defences import NO_DEFENCES, Defences
from tracker.notation.values import ABILITIES, Ability
from tracker.rules.creatures import bonuses
from tracker.rules.roster.editing import edited_defences

_KEYS = {
    "ac": "ac",
    "hit": "attack",
    "attacked": "attacks-against",
    "damage": "damage",
    "saves": "save",
    "checks": "check",
    "init": "initiative",
    "max": "max-hp",
}
_FIGURES = ("ac", "max", *ABILITIES)


def losses(reading: Reading) -> dict[Ability, int]:
    """A score's figure is a loss, unless it has a plus."""
    lost = (
        name
        for name in ABILITIES
        if name in reading.options and reading.options[name].text[:1] != "+"
    )
    return {name: abs(figure) for name in list(lost) if (figure := reading.figure(name, -99, 99))}


def modifiers(reading: Reading) -> tuple[RollModifier, ...]:
    saves = {f"{name}-save": f"save.{name}" for name in bonuses.save_names(reading.state.rules)}
    kind, found = (reading.option("bonus-type") or "").lower(), []
    for key, selector in (_KEYS | saves | {name: name for name in ABILITIES}).items():
        if (text := reading.option(key)) is None:
            continue
        if key not in _FIGURES and text.lower() in MODES:
            found.append(RollModifier((selector,), mode=MODES[text.lower()]))
            continue
        dice.bounds(text)
        if key in _FIGURES and (dice.is_rolled(text) or text[0] not in "+-−"):
            raise TrackerError(
                f"{key}= on a condition is a change, so give a number with its sign: {key}=+2"
            )
        found.append(RollModifier((selector,), text.replace("−", "-"), type=kind))
    return tuple(found)


def defences(reading: Reading) -> Defences:
    return edited_defences(NO_DEFENCES, read_defence_edits(reading))
