"""Formulas that nobody has filled in yet, as a book would put them: `1d6/level (max 10d6)`."""

import re

from tracker.notation import blanks
from tracker.notation.patterns import pattern

_NAMES = {
    "caster_level": "caster level",
    "casting": "casting modifier",
    "mod": "ability modifier",
    "dc": "spell DC",
    "hp": "its HP",
    "damage": "the damage",
    "count": "its number",
}
_BLANK = pattern(r"\{([^{}]+)\}(d[0-9]+|[rmthd]\b| ft\.| lb\.)?")
_CAPPED = pattern(r"(min|max)\(([0-9]+), ?((?:[^()]|\([^()]*\))+)\)")
_INNERMOST = pattern(r"(min|max)?\(([^()]*)\)")
_PER_LEVEL = pattern(r"(?:([0-9]+)\*)?caster_level(?:/([0-9]+))?")


def in_words(text: str) -> str:
    if "{" not in text:
        return text
    return _BLANK.sub(_blank, text.replace("DC {dc}", "{dc}")).replace("+-", "-")


def _blank(found: re.Match[str]) -> str:
    formula, unit = found[1], found[2] or ""
    if not blanks.formulas(found[0]):
        return found[0]
    if formula.isalpha() and unit == " ft.":
        return f"{formula} range"
    inner, limit = formula, ""
    if (capped := _CAPPED.fullmatch(formula)) and capped[1] == "min":
        inner, limit = capped[3], f" (max {capped[2]}{unit})"
    if (each := _PER_LEVEL.fullmatch(inner)) and (unit or limit or each[1]):
        return f"{each[1] or 1}{unit}/{f'{each[2]} levels' if each[2] else 'level'}{limit}"
    words = formula_words(formula)
    return words if formula.isalpha() and not unit else f"({words}){unit}"


def formula_words(formula: str) -> str:
    def closed(found: re.Match[str]) -> str:
        """Square brackets and semicolons stand in until the brackets around it are done too."""
        inside = found[2]
        if found[1] and "," in inside:
            figure, _, limit = inside.partition(",")
            figure, limit = (limit, figure) if figure.isdecimal() else (figure, limit)
            inside = f"{figure.strip()}; at {'most' if found[1] == 'min' else 'least'} {limit}"
        return inside if found[0] == found.string else f"[{inside}]"

    while _INNERMOST.search(formula):
        formula = _INNERMOST.sub(closed, formula)
    formula = formula.translate(str.maketrans("[];", "(),"))
    named = re.sub("[a-z_]+", lambda name: _NAMES.get(name[0], name[0]), formula)
    return named.replace("_", " ").replace("*", " × ")
