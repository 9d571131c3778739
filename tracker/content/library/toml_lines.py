"""Writing an entry as TOML, with a line for each key and for each step."""

from typing import Any

import tomlkit

_LONGEST_LINE = 100


def line(key: str, value: Any) -> str:
    item = _item(value)
    if isinstance(value, list | tuple) and len(item.as_string()) > _LONGEST_LINE - len(key):
        item.multiline(any(isinstance(each, dict) for each in value))
    return f"{tomlkit.key(key).as_string()} = {item.as_string()}"


def lines(table: dict[str, Any]) -> list[str]:
    """A table too long for one line gets a dotted key for each of its own."""
    found = []
    for key, value in table.items():
        if isinstance(value, dict) and len(line(key, value)) > _LONGEST_LINE:
            found += [f"{tomlkit.key(key).as_string()}.{inner}" for inner in lines(value)]
        else:
            found.append(line(key, value))
    return found


def _item(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _item(item) for key, item in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array
    return tomlkit.item(value)
