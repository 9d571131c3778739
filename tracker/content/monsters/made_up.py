"""Creatures that a GM makes up on the spot: `mud men hp=9 ac=12 hit=3 dmg=1d6`."""

import re

from msgspec import structs, to_builtins

from tracker.content.library import defaults
from tracker.content.strict_toml import convert
from tracker.errors import TrackerError
from tracker.model.action import Action
from tracker.model.monster import Monster
from tracker.notation import dice
from tracker.notation.damage import read_damage
from tracker.notation.names import did_you_mean
from tracker.notation.patterns import pattern
from tracker.notation.text import fold, listed, quoted, tidy, valid_name
from tracker.notation.values import GameName

FIGURES = ("hp", "ac", "bonus", "hit", "dmg", "xp", "morale", "cr", "level")

_FIGURE = pattern(r',? ?\b([a-z]+) ?= ?("[^"]*"|[^ ,]*)', re.IGNORECASE)
_SMALL_WORDS = ("a", "and", "from", "in", "of", "the", "with")


def take_figures(text: str) -> tuple[str, dict[str, str]]:
    """The text without its KEY=VALUE words, and those."""
    figures: dict[str, str] = {}
    for word, value in _FIGURE.findall(text):
        key = word.lower()
        if key not in FIGURES:
            hint = did_you_mean(key, FIGURES) or f" Try {listed(FIGURES, 'or', most=16)}."
            raise TrackerError(f"A creature has no figure {quoted(word)}.{hint}")
        if key in figures:
            raise TrackerError(f"{key} is given twice. Put a comma and a name between creatures.")
        figures[key] = value.strip('"')
    first = _FIGURE.search(text)
    stray = without_figures(text[first.start() :]) if first else ""
    if stray and not re.fullmatch(r"[x×] ?[0-9d+]+", stray):
        raise TrackerError(
            f"{quoted(stray)} is among the figures, each one word such as dmg=1d6+2."
        )
    return without_figures(text), figures


def without_figures(text: str) -> str:
    return tidy(_FIGURE.sub("", text))


def invent(name: str, figures: dict[str, str], game: GameName) -> Monster:
    if "hp" not in figures:
        raise TrackerError(f"{quoted(name)} is made up, so it needs hit points, such as hp=9.")
    words = valid_name(name).split()
    title = " ".join(
        word if number and fold(word) in _SMALL_WORDS else word[0].upper() + word[1:]
        for number, word in enumerate(words)
    )
    return alter(Monster(title, hp=1, game=game), figures)


def alter(monster: Monster, figures: dict[str, str], old: Monster | None = None) -> Monster:
    """The monster with these figures in place of its own. `old` is what it was before any edits."""
    attacks = (_attack(figures),) if "hit" in figures or "dmg" in figures else monster.actions
    fields = to_builtins(structs.replace(monster, actions=attacks))
    for key, value in figures.items():
        if key == "hp":
            if dice.bounds(value)[1] < 1:
                raise TrackerError(f"hp={value} leaves it dead. The least is 1.")
            fields["hp"] = max(1, dice.average(value))
            fields["hit-dice"] = value if dice.is_rolled(value) else ""
        elif key == "cr":
            if not re.fullmatch(r"[0-9]{1,2}|1/[2-8]", value):
                raise TrackerError(f"cr is {quoted(value)}, but must be such as 3 or 1/4.")
            fields["cr"] = value
        elif key not in ("hit", "dmg"):
            fields[key] = _whole(key, value)
    return defaults.completed(convert(fields, Monster, monster.name), figures, old or monster)


def _attack(figures: dict[str, str]) -> Action:
    if "dmg" not in figures:
        raise TrackerError("An attack needs its damage too, such as dmg=1d6.")
    to_hit = _whole("hit", figures.get("hit", "0"))
    return Action("Attack", to_hit=to_hit, damage=read_damage(figures["dmg"]))


def _whole(key: str, value: str) -> int:
    if not re.fullmatch(r"[-+−]?[0-9]{1,9}", value):
        raise TrackerError(f"{key} is {quoted(value)}, but must be a whole number.")
    return int(value.replace("−", "-"))
