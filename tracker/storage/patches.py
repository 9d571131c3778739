"""What an action changed, down to single values, so that its size follows the change.

A patch maps paths to new values: `{"creatures/7/health/temp": 5}`. A path is a JSON Pointer without
its first slash. Its last step may be a slice of a list, such as `2:3`. A null takes a key away.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Raw, Struct
from msgspec.json import decode, encode
from msgspec.structs import astuple

from tracker.model.campaign import Campaign
from tracker.storage import parts
from tracker.storage.failures import Unreadable

Patch = dict[str, Raw]
Changes = Iterator[tuple[str, object]]
_SHORT = 8  # So few items are replaced together, without looking for those that only moved.


def between(old: Campaign, new: Campaign) -> tuple[Patch, Patch, parts.Parts]:
    """The patch back to `old`, the patch on to `new`, and the rows of the parts that changed."""
    back: Patch = {}
    on: Patch = {}
    rows = {}
    for key, was, now in parts.differing(old, new):
        field, slash, item = key.partition("/")
        path = field + slash + _escaped(item)
        back |= {where: Raw(encode(value)) for where, value in _changes(path, now, was)}
        on |= {where: Raw(encode(value)) for where, value in _changes(path, was, now)}
        rows[key] = parts.to_row(key, now)
    return back, on, rows


def _escaped(key: object) -> str:
    return str(key).replace("~", "~0").replace("/", "~1")


def _changes(path: str, old: Any, new: Any) -> Changes:
    # An empty value is left out of the JSON, so no path can lead through it.
    if type(old) is not type(new) or not old or not new:
        yield path, new
    elif isinstance(new, Struct):
        names = new.__struct_encode_fields__
        for name, was, now in zip(names, astuple(old), astuple(new), strict=True):
            if was is not now and was != now:
                yield from _changes(f"{path}/{name}", was, now)
    elif isinstance(new, tuple):
        yield from _list_changes(path, old, new)
    # The order of keys can matter, and a patch can add one only at the end.
    elif isinstance(new, dict) and all(was == now for was, now in zip(old, new, strict=False)):
        for key in old | new:
            if old.get(key) != new.get(key):
                yield from _changes(f"{path}/{_escaped(key)}", old.get(key), new.get(key))
    else:
        yield path, new


def _list_changes(path: str, old: tuple[Any, ...], new: tuple[Any, ...]) -> Changes:
    """From the end backward, so that no change shifts the place of a later one."""
    for start, end, items in reversed(_stretches(old, new)):
        if end - start != len(items):
            yield f"{path}/{start}:{end}", items
            continue
        for index, item in enumerate(items, start):
            if old[index] != item:
                yield from _changes(f"{path}/{index}", old[index], item)


def _stretches(
    old: tuple[Any, ...], new: tuple[Any, ...]
) -> list[tuple[int, int, tuple[Any, ...]]]:
    """The start and end of each stretch of `old` that differs, and what takes its place."""
    start = _common_length(old, new)
    tail = _common_length(old[start:][::-1], new[start:][::-1])
    was, now = old[start : len(old) - tail], new[start : len(new) - tail]
    if min(len(was), len(now)) <= _SHORT:
        return [(start, start + len(was), now)]
    from difflib import SequenceMatcher  # Only a crowd pays for this import.

    matcher = SequenceMatcher(None, [*map(encode, was)], [*map(encode, now)])
    return [
        (start + low, start + high, now[first:last])
        for change, low, high, first, last in matcher.get_opcodes()
        if change != "equal"
    ]


def _common_length(old: tuple[Any, ...], new: tuple[Any, ...]) -> int:
    shorter = min(len(old), len(new))
    if old[:shorter] == new[:shorter]:
        return shorter
    return next(index for index in range(shorter) if old[index] != new[index])


def apply(campaign: Campaign, patch: Patch) -> tuple[Campaign, parts.Parts]:
    """The patched campaign, and the rows of the parts that changed."""
    changed: dict[str, Any] = {}
    try:
        for path, value in patch.items():
            steps = [step.replace("~1", "/").replace("~0", "~") for step in path.split("/")]
            depth = 2 if steps[0] in parts.BIG_FIELDS else 1
            key = "/".join(steps[:depth])
            if key not in changed:
                changed[key] = decode(encode(parts.value_of(campaign, key)))
            _put(changed, [key, *steps[depth:]], decode(value))
    except (*parts.MISREAD, AttributeError) as error:
        raise Unreadable("some of its history does not fit it") from error
    rows = {key: parts.to_row(key, value) for key, value in changed.items()}
    return parts.join(campaign, rows), rows


def _put(inside: Any, steps: list[str], value: Any) -> None:
    *way, last = steps
    for step in way:
        inside = inside[int(step)] if isinstance(inside, list) else inside.setdefault(step, {})
    if isinstance(inside, list) and ":" in last:
        start, end = map(int, last.split(":"))
        inside[start:end] = value
    elif isinstance(inside, list):
        inside[int(last)] = value
    elif value is None and way:
        inside.pop(last, None)
    else:
        inside[last] = value
