"""Which actions a multiattack or a legendary action stands for. Of alternatives, the first."""

import re
from collections.abc import Sequence

from tracker.model.action import Action
from tracker.notation.dice import average

MAX_BLOWS = 20
_LONGEST_NAME = 4

_NUMERALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"once": 1, "twice": 2} | {word: count for count, word in enumerate(_NUMERALS, 1)}
_WORD = re.compile(r"[\w']+|\.")
_NUMBER = re.compile(r"[1-9](?:d[1-9][0-9]?)?")
_HEADS = re.compile(r"has (\w+) heads")
_TOTAL = re.compile(r"makes (\w+) (?:melee |ranged |weapon )?attacks?\b")
_PROVISO = re.compile(r"\bif [^,.]{1,80},")
_ALTERNATIVES = ("or", "alternatively", "instead", "replace")


def read_routine(text: str, actions: Sequence[Action]) -> tuple[str, ...]:
    """The actions that the text names, each as often as it says. `text` is in lower case."""
    names = {_stem(action.name): action.name for action in reversed(actions) if _rolls(action)}
    attacks = [action.name for action in actions if action.to_hit is not None and _rolls(action)]
    words, at = _WORD.findall(_PROVISO.sub("", text)), 0
    blows: list[str] = []
    count = _heads(actions) if "as many" in text else 0
    total = _COUNTS.get(found[1], 0) if (found := _TOTAL.search(text)) else 0
    firsts = {stem[0] for stem in names if stem}
    while at < len(words):
        word = words[at]
        at += 1
        if word.removesuffix("s") in firsts and (stem := _named_at(words, at - 1, names)):
            at += len(stem) - 1
            if words[at : at + 1] == ["twice"]:
                at, count = at + 1, 2
            blows += [names[stem]] * (count or 1)
            count = 0
        elif word in _COUNTS or (word[0].isdigit() and _NUMBER.fullmatch(word)):
            count = _COUNTS.get(word) or average(word)
        elif word in _ALTERNATIVES or (word == "." and "also" not in words[at : at + 12]):
            count = 0
            if not set(attacks).isdisjoint(blows) or (total and words[at - 2] == "attacks"):
                break
    missing = total - sum(blow in attacks for blow in blows)
    return tuple((blows + _unnamed(text, missing, blows, attacks))[:MAX_BLOWS])


def _unnamed(text: str, missing: int, blows: list[str], attacks: list[str]) -> list[str]:
    """The rest of "makes two attacks", made with the first attack that the text leaves unnamed."""
    unused = [name for name in attacks if name not in blows] or attacks
    return unused[: max(0, missing)] if "different" in text else unused[:1] * missing


def _rolls(action: Action) -> bool:
    return action.kind == "action" and bool(
        action.to_hit is not None or action.save or action.damage
    )


def _stem(name: str) -> tuple[str, ...]:
    return tuple(word.removesuffix("s") for word in _WORD.findall(name.lower().partition("(")[0]))


def _named_at(words: list[str], at: int, names: dict[tuple[str, ...], str]) -> tuple[str, ...]:
    stem = tuple(word.removesuffix("s") for word in words[at : at + _LONGEST_NAME])
    while stem and stem not in names:
        stem = stem[:-1]
    return stem


def _heads(actions: Sequence[Action]) -> int:
    found = _HEADS.search(" ".join(action.text for action in actions))
    return _COUNTS.get(found[1], 0) if found else 0
