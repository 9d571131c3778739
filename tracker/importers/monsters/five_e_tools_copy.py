"""5etools' `_copy`: a record that starts from another and changes it."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from tracker.errors import TrackerError
from tracker.importers.reading.record import MAX_DEPTH, Record, check_depth
from tracker.notation.text import fold, quoted, tidy

MAX_CHANGES = 100
MAX_SIZE = 1_000_000
BUILT = "_from_library"  # Holds a monster or an action of the library, which no file can.

_SECTIONS = ("trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting")
_NOT_INHERITED = ("_copy", "_versions")
_PROSE_KEYS = ("entry", "entries", "items", "headerEntries", "footerEntries")


def identity(record: Record) -> tuple[str, str]:
    return fold(tidy(str(record.get("name")))), fold(tidy(str(record.get("source"))))


def versions(record: Record) -> Iterator[Record]:
    """Its `_versions`, each as a copy of it."""
    original = {"name": record.get("name"), "source": record.get("source")}
    for version in record.items("_versions"):
        if not isinstance(version, dict) or "name" not in version:
            record.remarks.append("a version of it that is made from a pattern was not read.")
            continue
        copy = original | {"_mod": version.get("_mod"), "_preserve": {"*": True}}
        yield Record(version | {"_copy": copy}, record.place)


def resolved(
    record: Record,
    known: dict[tuple[str, str], Record],
    from_library: Callable[[Record], Record | None],
    depth: int = 0,
) -> Record:
    if not record.get("_copy"):
        return record
    copy = record.child("_copy")
    if not (original := known.get(identity(copy)) or from_library(copy)):
        raise TrackerError(
            f"it copies {quoted(copy.text('name'))} of {quoted(copy.text('source'))}, "
            "which is neither in these files nor in your library. Import both files together."
        )
    if depth >= MAX_DEPTH:
        raise TrackerError(f"its copies go round in a circle, or more than {MAX_DEPTH} deep.")
    base = resolved(
        Record(original.data, record.place, record.remarks), known, from_library, depth + 1
    )
    preserved = copy.child("_preserve")
    keeps_lair = preserved.get("legendaryGroup") or preserved.get("*")
    dropped = _NOT_INHERITED if keeps_lair else (*_NOT_INHERITED, "legendaryGroup")
    data = {key: value for key, value in base.data.items() if key not in dropped}
    data |= record.data
    if copy.get("_templates") or copy.get("_trait"):
        record.remarks.append("its template was not applied.")
    mods = copy.child("_mod")
    changes = [(key, change) for key in mods.data for change in mods.items(key)]
    if len(changes) > MAX_CHANGES:
        raise TrackerError(f"it makes more than {MAX_CHANGES} changes to a copy, the limit.")
    for key, change in changes:
        how = record.part({"mode": change} if isinstance(change, str) else change, "a change")
        for target in _SECTIONS if key == "*" else (key,):
            _change(data, target, how)
    return record.part(data, "the copy")


def _change(data: dict[str, Any], key: str, how: Record) -> None:
    """Lists are replaced and never altered, since the original shares them."""
    mode, items = how.text("mode"), how.items("items")
    held = data[key] if isinstance(data.get(key), list) else []
    match mode:
        case "remove":
            data[key] = None
        case "appendArr":
            data[key] = held + items
        case "prependArr":
            data[key] = items + held
        case "appendIfNotExistsArr":
            data[key] = held + [item for item in items if item not in held]
        case "insertArr":
            at = how.number("index") or 0
            data[key] = held[:at] + items + held[at:]
        case "removeArr":
            gone = how.items("names") + items
            data[key] = [one for one in held if one not in gone and _name(one) not in gone]
        case "replaceArr" | "replaceOrAppendArr":
            at = _position(held, how)
            data[key] = held[:at] + items + held[at + 1 :]
        case "replaceTxt":
            data[key] = _reworded(held, how)
            if any(isinstance(one, dict) and BUILT in one for one in held):
                how.remarks.append(
                    f"the rewording of {quoted(how.text('replace'))} was not applied."
                )
        case "setProp" if (prop := how.text("prop") or key) and "." not in prop:
            data[prop] = how.get("value")
        case _:
            how.remarks.append(f"the change {quoted(mode)} to its copy was not applied.")


def _name(entry: object) -> object:
    return entry.get("name") if isinstance(entry, dict) else entry


def _position(held: list[Any], how: Record) -> int:
    wanted, names = how.get("replace"), list(map(_name, held))
    if wanted in names:
        return names.index(wanted)
    if isinstance(wanted, dict) and (index := how.child("replace").number("index")) is not None:
        return index
    if how.text("mode") == "replaceArr":
        how.remarks.append(f"the original has no {quoted(str(wanted))} to replace.")
    return len(held)


def _reworded(held: list[Any], how: Record) -> Any:
    # The format allows a regular expression, but one from a file could run for ever.
    old, new = how.text("replace").replace(r"\b", ""), how.text("with")
    if not old or re.search(r"[\\(\[|*+?]", old):
        how.remarks.append(f"the rewording of {quoted(old)} was not applied.")
        return held
    if len(str(held)) * max(1, len(new) // len(old)) > MAX_SIZE:
        raise TrackerError(f"rewording its copy could pass {MAX_SIZE:,} characters, the limit.")
    pattern = re.compile(re.escape(old), re.IGNORECASE if "i" in how.text("flags") else 0)

    def walk(entry: Any, depth: int) -> Any:
        check_depth(depth)
        if isinstance(entry, list):
            return [walk(one, depth + 1) for one in entry]
        if isinstance(entry, dict):
            return entry | {key: walk(entry[key], depth + 1) for key in _PROSE_KEYS if key in entry}
        return pattern.sub(lambda _: new, entry) if isinstance(entry, str) else entry

    return walk(held, 0)
