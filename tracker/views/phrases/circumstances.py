"""When something applies, in words."""

import re
from collections.abc import Iterable

from tracker.notation.text import listed
from tracker.notation.values import ABILITIES, SIZES

_TAGS = {
    "same type": "of the caster's type",
    "melee": "in melee",
    "ranged": "at range",
    "near": "within 5 ft.",
    "far": "beyond 5 ft.",
    "weapon": "with a weapon",
    "finesse": "with a finesse weapon",
    "manoeuvre": "for a manoeuvre",
    "trip": "for a trip",
    "grapple": "for a grapple",
    "escape": "to escape",
    "sight": "by sight",
    "hearing": "by hearing",
    "smell": "by smell",
    "untrained": "if untrained",
    "crit": "on a critical hit",
}
_TESTED = {
    "hp": "at {} HP",
    "level": "at {} HD",
    "xp": "at {} XP",
    "total": "on a save of {}",
    "natural": "on a natural {}",
    "margin": "on a hit by {}",
    "damage": "on {} damage",
    **{f"{ability}_score": f"at {ability.title()} {{}}" for ability in ABILITIES},
}
_OPPOSITES = {"<=": ">", ">": "<=", ">=": "<", "<": ">="}


def when_text(clauses: Iterable[str], other: str = "the other", is_save: bool = False) -> str:
    """`in melee unless the target is undead`. `other` is what to call the second creature."""
    texts = [_clause(clause, other, is_save) for clause in clauses]
    exceptions = [text.removeprefix("unless ") for text in texts if text.startswith("unless ")]
    needed = " ".join(text for text in texts if not text.startswith("unless "))
    needed = re.sub("in melee with a weapon|with a weapon in melee", "with a melee weapon", needed)
    needed = re.sub("at range with a weapon", "with a ranged weapon", needed)
    return f"{needed} unless {listed(exceptions, 'or')}".strip() if exceptions else needed


def _clause(clause: str, other: str, is_save: bool) -> str:
    kinds = _by_subject(clause)
    tags = [tag for tag in kinds.get("", ()) if tag != "source"]
    theirs = kinds.get("other", []) + (["its source"] if "source" in kinds.get("", ()) else [])
    known = [_TAGS[tag] for tag in tags if tag in _TAGS]
    rest = [tag for tag in tags if tag not in _TAGS and tag not in theirs]
    if is_save and rest:
        known, rest = [*known, f"against {listed(rest, 'or')}"], []
    states = [
        listed(rest, "or") if rest else "",
        listed(kinds["self"], "or") if "self" in kinds else "",
        f"{other} is {listed(theirs, 'or')}" if theirs else "",
    ]
    state = " or ".join(filter(None, states))
    if clause.startswith("not "):
        return "unless " + " or ".join(filter(None, (*known, state))).removeprefix("if ")
    return " or ".join(filter(None, (*known, state and f"if {state}")))


def _by_subject(clause: str) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for word in clause.removeprefix("not ").split(" or "):
        whose, _, what = word.rpartition(":")
        kinds.setdefault(whose, []).append(what)
    return kinds


def requirement_text(clauses: Iterable[str]) -> str:
    """What an action needs: `target must be undead`."""

    def text(clause: str) -> str:
        kinds, is_barred = _by_subject(clause), clause.startswith("not ")
        if "other" not in kinds or "self" in kinds:
            when = when_text([clause], "the target")
            return when.replace("unless", "not if", 1) if is_barred else f"only {when}"
        # Characters have no type, so a spell for humanoids has to name them as well.
        named = [kind for kind in kinds["other"] if kind != "character"] or ["a character"]
        must = "must not" if is_barred else "must"
        verb = "have" if named[0].endswith("immunity") else "be"
        return f"target {must} {verb} {listed([*named, *kinds.get('', ())], 'or')}"

    texts = ", ".join(map(text, clauses)).replace(", target must not be", ", not")
    return re.sub("(only if [^,]+), only if", r"\1 and", texts)


def kinds_tested(test: str) -> tuple[list[str], bool]:
    """Those that a step's test asks about, and whether one of them passes it."""
    found = re.fullmatch(r"((?:(?:is|immune)_[a-z_]+ ?\+? ?)+)([>=] ?0|>?= ?1)", test)
    if not found:
        return [], False
    names = re.sub(r"\bimmune_", "immune to ", re.sub(r"\bis_", "", found[1])).replace("_", " ")
    return [name.strip() for name in names.split("+")], found[2].replace(" ", "") != "=0"


def comparison_text(test: str, passes: bool = True) -> str:
    """`at 4 HD or less`, or when it does not pass. Empty if it is too involved to read out."""
    kinds, is_wanted = kinds_tested(test)
    if kinds:
        return f"{'if' if is_wanted == passes else 'unless'} {listed(kinds, 'or')}"
    found = re.fullmatch(r"([a-z_]+|[0-9]*d[0-9]+) ?([<>]=?|=) ?([0-9]+|\{[^{}]+\})", test)
    if not found:
        return ""
    name, sign, figure = found.groups()
    if not passes and sign == "=":
        return (words := comparison_text(test)) and f"except {words}"
    sign = sign if passes else _OPPOSITES[sign]
    if (name, sign, figure) == ("damage", ">", "0"):
        return "if that hurts"
    if figure.isdecimal() and sign in ("<", ">"):
        sign, figure = f"{sign}=", str(int(figure) + (1 if sign == ">" else -1))
    if name == "size" and sign != "=" and figure in list("123456"):
        return f"if {SIZES[int(figure) - 1].title()} or {'smaller' if '<' in sign else 'larger'}"
    form = f"on a {name.removeprefix('1')} of {{}}" if name[-1].isdecimal() else _TESTED.get(name)
    if not form or sign in ("<", ">"):
        return ""
    is_exact = sign == "=" or (sign, figure) == ("<=", "0")
    return form.format(figure) + ("" if is_exact else " or less" if "<" in sign else " or more")
