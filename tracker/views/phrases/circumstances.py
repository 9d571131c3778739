"""When something applies, in words."""

from collections.abc import Iterable

from tracker.notation.text import listed

_TAGS = {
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


def when_text(clauses: Iterable[str], other: str = "the other", is_save: bool = False) -> str:
    """`in melee unless the target is undead`. `other` is what to call the second creature."""
    texts = [_clause(clause, other, is_save) for clause in clauses]
    exceptions = [text.removeprefix("unless ") for text in texts if text.startswith("unless ")]
    needed = " ".join(text for text in texts if not text.startswith("unless "))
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
            return ("" if is_barred else "only ") + when_text([clause], "the target")
        # Characters have no type, so a spell for humanoids has to name them as well.
        named = [kind for kind in kinds["other"] if kind != "character"] or ["a character"]
        must = "must not" if is_barred else "must"
        return f"target {must} be {listed([*named, *kinds.get('', ())], 'or')}"

    return ", ".join(map(text, clauses)).replace(", target must not be", ", not")
