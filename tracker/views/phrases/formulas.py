"""Formulas that nobody has filled in yet, as a book would put them: `1d6/level (max 10d6)`."""

import re
from itertools import groupby

from tracker.errors import TrackerError
from tracker.notation import blanks, dice
from tracker.notation.dice import Node, Operation
from tracker.notation.durations import YEAR, is_duration, seconds
from tracker.notation.patterns import pattern
from tracker.notation.plurals import singular
from tracker.notation.values import ABILITIES

_LEVEL = "caster_level"
_NAMES = {
    "casting": "casting modifier",
    "mod": "ability modifier",
    "dc": "spell DC",
    "hp": "its HP",
    "max": "full",
    "damage": "the damage",
    "count": "its number",
    **{ability: f"{ability.title()} modifier" for ability in ABILITIES},
    **{f"{ability}_score": f"its {ability.title()}" for ability in ABILITIES},
}
_PER = {_LEVEL: "levels", "hp": "HP"}
_UNITS = {"r": "rounds", "m": "minutes", "t": "turns", "h": "hours", "d": "days"}
_SMALL = ("no", "one", "two", "three", "four")
_FORMULA = r"\{([^{}]+)\}"
_MEASURE = r"d[0-9]+|[rmthd]\b|%|-ft\. [a-z]+|(?: cu\.| sq\.)? ft\.| lb\.|(?: temporary)? H[DP]"
_THINGS = r"(?: (?!(?:to|or|if|and|in)\b)[\w.-]+(?<![a-z]{3}\.)){0,2}? [a-z]+[^\Ws]s(?![\w-])"
_BLANK = pattern(f"{_FORMULA}({_MEASURE}|{_THINGS})?")
_INNERMOST = pattern(r"(min|max)?\(([^()]*)\)")


def in_words(text: str) -> str:
    if "{" not in text:
        return text
    return _BLANK.sub(_blank, text.replace("DC {dc}", "{dc}")).replace("+-", "-")


def _blank(found: re.Match[str]) -> str:
    try:
        return _worded(found) if blanks.formulas(found[0]) else found[0]
    except TrackerError:  # It is only some text in braces.
        return found[0]


def _worded(found: re.Match[str]) -> str:
    formula, unit = found[1], found[2] or ""
    if formula.isalpha() and "ft." in unit:
        return formula + re.sub(r"ft\.", "range", unit)
    node, most = _capped(dice.parse(formula))
    is_a_term = found.string[: found.start()].endswith(("+", "DC ")) and not unit[:1].strip()
    is_a_sum = not most and re.fullmatch("[a-z0-9_+-]+", formula)
    if is_a_sum and (is_a_term or (formula[0].isdecimal() and not unit)):
        return formula_words(formula) + unit
    if is_a_term and (rate := _rate(node, "", most)):
        return rate + unit
    if rate := _rate(node, unit, most) or _ladder(formula, unit):
        ends_a_sentence = unit.endswith(".") and re.match(" [A-Z]", found.string[found.end() :])
        return f"{rate}." if ends_a_sentence else rate
    words = formula_words(formula)
    return words + unit if formula.isalpha() and not unit[:1].strip() else f"({words}){unit}"


def _capped(node: Node) -> tuple[Node, int]:
    """With its ceiling. That one gets at least one goes without saying."""
    match node:
        case Operation("max", 1, inner):
            return _capped(inner)
        case Operation("min", int(most), inner):
            return inner, most
    return node, 0


def _rate(node: Node, unit: str, most: int) -> str:
    """`1d8 per 2 levels (max 5d8)`; empty if it does not rise so evenly."""
    base, each, rounding = 0, 1, ""
    match node:
        case Operation("+", int(base), rest) | Operation("+", rest, int(base)):
            node = rest
    match node:
        case Operation("*", int(each), rest):
            node = rest
    match node:
        case "caster_level" if unit or most or base or each > 1:
            per = "/level"
        case Operation("/", str(name), int(step)) if name in _PER:
            per = f" per {step} {_PER[name]}"
        case Operation("/", Operation("+", str(name), int(more)), int(step)) if (
            name in _PER and more == step - 1
        ):
            per, rounding = f" per {step} {_PER[name]}", "rounded up"
        case _:
            return ""
    limit = f"max {most}{unit if len(unit) < 5 else ''}" if most else ""
    remarks = ", ".join(filter(None, (rounding, limit)))
    amount = f"{_so_many(base, unit)} + {each}" if base else _so_many(each, unit)
    return f"{amount}{per} ({remarks})" if remarks else amount + per


def _ladder(formula: str, unit: str) -> str:
    """`10 (20 from caster level 7, 30 from 11)`; empty unless it has a few such rungs."""
    if set(dice.names(dice.parse(formula))) != {_LEVEL}:
        return ""
    worths = groupby(range(1, 21), lambda level: dice.average(formula, {_LEVEL: level}))
    (first, _), *rungs = ((worth, next(levels)) for worth, levels in worths)
    if not 0 < len(rungs) < 5:
        return ""
    later = ", ".join(f"{worth} from {level}" for worth, level in rungs)
    return f"{_so_many(first, unit)} ({later.replace('from', 'from caster level', 1)})"


def _so_many(count: int, unit: str) -> str:
    """`two 10-ft. cubes`, since figures side by side would run together."""
    figure = _SMALL[count] if count < len(_SMALL) and re.match(" [0-9]", unit) else count
    return f"{figure}{singular(unit) if count == 1 else unit}"


def formula_words(formula: str) -> str:
    """Its blanks are left as they are, for `in_words`."""

    def closed(found: re.Match[str]) -> str:
        """Square brackets stand in until the brackets around it are done too."""
        figure, _, limit = (side.strip() for side in found[2].partition(","))
        if not (found[1] and limit):
            return f"[{found[2]}]"
        figure, limit = (limit, figure) if figure.isdecimal() else (figure, limit)
        words = f"{figure} [at {'most' if found[1] == 'min' else 'least'} {limit}]"
        return words if found[0] == found.string.lstrip("-") else f"[{words}]"

    kept = (found[0] for found in re.finditer(_FORMULA, formula))
    words = re.sub(_FORMULA, "#", formula)
    while _INNERMOST.search(words):
        words = _INNERMOST.sub(closed, words)
    words = re.sub("[a-z_]+", lambda name: _NAMES.get(name[0], name[0]), words)
    words = words.translate(str.maketrans("[]_", "() ")).replace("*", " × ")
    return re.sub("#", lambda _: next(kept, "#"), words)


def with_value(formula: str, name: str, value: str) -> str:
    """With another formula in place of a variable."""
    is_whole = formula in (name, f"{name}/2") or not re.search(r"[-+](?![^{]*\})", value)
    return re.sub(rf"\b{name}\b", lambda _: value if is_whole else f"({value})", formula)


def length_words(length: str) -> str:
    """Empty for one so long that it stands for ever."""
    if rolled := re.fullmatch(r"\((.+)\)([rmthd])", length):
        return f"{formula_words(rolled[1])} {_UNITS[rolled[2]]}"
    is_endless = length.endswith("0d") and is_duration(length) and seconds(length) >= 10 * YEAR
    return "" if is_endless else length
