"""Taking values from a stat block's fields, which have the names that Fantasy Statblocks uses."""

import re

from tracker.errors import TrackerError
from tracker.importers.monsters.attack_lines import MAX_LINE
from tracker.importers.reading.actions import MAX_ACTIONS
from tracker.importers.reading.record import Record, is_blank, plain_dashes
from tracker.notation.text import quoted, tidy

_LEADING = re.compile(r"[+-]?(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]{1,9})(?![0-9]*d[0-9])")
# What the Dice Roller plugin leaves in a sentence, where each roll is written twice.
_ROLLER = re.compile(r"`?dice: ?([0-9d +-]*[0-9])(?:\|[a-z]+(?:\([^()]*\))?)*`?")
_TWICE = re.compile(r"\b1?d20 ?[+-] ?[0-9]+ \(([^()]*)\)|\b([0-9]+d[0-9 +-]+) \(\2\)")


def first(record: Record, *keys: str) -> str:
    """The first of these fields that is not blank, as one line."""
    for key in keys:
        if (value := record.get(key)) is None:
            continue
        text = _flat(value)
        if len(text) > MAX_LINE:
            raise TrackerError(f"its {key} is over {MAX_LINE:,} characters, the limit.")
        if not is_blank(text := plain_dashes(tidy(text))):
            return text
    return ""


def experience(record: Record, *keys: str) -> int | None:
    """Its thousands may be set off by a comma, a point or a space."""
    text = re.sub(r"(?<=[0-9])[,. ](?=[0-9]{3}\b)", "", first(record, *keys))
    return leading_number(record.part({"xp": text}, "xp"), "xp")


def leading_number(record: Record, *keys: str) -> int | None:
    """The 26 of "26 (+28 to sunder)". Words in its place are reported."""
    text = first(record, *keys)
    if found := _LEADING.match(text):
        return int(found[0].replace(",", ""))
    if text and text[0] != "-":
        record.remarks.append(f"its {keys[-1]}, {quoted(text)}, is no number, so it has none.")
    return None


def entries(record: Record, key: str) -> list[tuple[str, str]]:
    """Besides `name` and `desc`, notes have pairs in brackets, one-key maps and bare names."""
    if not (items := record.items(key)):
        return []
    if len(items) > MAX_ACTIONS:
        raise TrackerError(f"it has more than {MAX_ACTIONS} actions, which is the limit.")
    found = []
    for item in items:
        if isinstance(item, dict):
            entry = record.part(item, "an action")
            is_named = "name" in entry or "desc" in entry
            pair = (entry.get("name"), entry.get("desc"))
            found += [pair] if is_named else list(item.items())
        else:
            name, *text = item if isinstance(item, list) and item else [item]
            found.append((name, text))
    pairs = ((_flat(name), _rolled_once(_flat(text, "\n"))) for name, text in found)
    return [pair for pair in pairs if any(pair)]  # A template leaves empty ones behind.


def _rolled_once(text: str) -> str:
    if "dice:" in text:
        text = _ROLLER.sub(r"\1", text).replace("`", "")
    return _TWICE.sub(r"\1\2", text) if "(" in text else text


def _flat(value: object, between: str = ", ") -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return between.join(f"{key} {_flat(inner)}" for key, inner in value.items())
    if isinstance(value, list):
        return between.join(_flat(inner, between) for inner in value)
    return "" if value is None else str(value)
