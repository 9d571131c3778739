"""The parts of an action that a file may give as they are typed, such as `"DC 13 dex half"`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from tracker.errors import TrackerError
from tracker.notation.damage import Damage, damage_text, read_damage
from tracker.notation.saves import Save, read_save, save_text
from tracker.notation.text import tidy

MAX_DEPTH = 16
Table = dict[str, Any]
_READERS: dict[str, Callable[[str], object]] = {
    "damage": read_damage,
    "save": partial(read_save, needs_dc=False),
    "save-ends": partial(read_save, needs_dc=False),
}
_WRITERS: dict[str, tuple[Any, Callable[[Any], str]]] = {
    "damage": (tuple[Damage, ...], damage_text),
    "save": (Save, save_text),
    "save-ends": (Save, save_text),
}


def tidied(value: Any, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise TrackerError(f"it is nested more than {MAX_DEPTH} deep.")
    if isinstance(value, dict):
        return {tidy(key): tidied(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [tidied(item, depth + 1) for item in value]
    return tidy(value) if isinstance(value, str) else value


def _each(value: Any, change: Callable[[str, Any, str], Any], path: str, is_action: bool) -> Any:
    """In a step, `damage` and `save` are plain text already."""
    if isinstance(value, list | tuple):
        return [_each(item, change, f"{path}[{n}]", False) for n, item in enumerate(value, 1)]
    if not isinstance(value, dict):
        return value
    found = {}
    for key, item in value.items():
        where = f"{path}.{key}" if path else key
        if key == "save-ends" or (is_action and key in _READERS):
            found[key] = change(key, item, where)
        elif is_action and key == "later" and isinstance(item, dict):
            found[key] = _each(item, change, where, True)
        else:
            found[key] = _each(item, change, where, False)
    return found


def spelt_out(action: Any, path: str) -> Any:
    def read(key: str, value: Any, where: str) -> Any:
        try:
            return msgspec.to_builtins(_READERS[key](value)) if isinstance(value, str) else value
        except TrackerError as error:
            raise TrackerError(f"{where}: {error}") from None

    if isinstance(action, dict) and isinstance(action.get("later"), dict):
        action = action | {"later": {"name": action.get("name", "")} | action["later"]}
    return _each(action, read, path, is_action=True)


def shortened(action: Table) -> Table:
    """With short text wherever that reads back as the same thing."""

    def write(key: str, value: Any, where: str) -> Any:
        kind, writer = _WRITERS[key]
        whole = msgspec.convert(value, kind)
        return writer(whole) if reads_back(_READERS[key], writer(whole), whole) else value

    table: Table = _each(action, write, "", is_action=True)
    if table.get("later", {}).get("name") == table["name"]:
        del table["later"]["name"]
    return table


def reads_back(reader: Callable[[str], object], text: str, value: object) -> bool:
    with suppress(TrackerError):
        return reader(text) == value
    return False
