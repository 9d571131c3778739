"""Reading the TOML files that people write, with errors that name the key and what it allows."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from tracker.errors import TrackerError
from tracker.notation.names import did_you_mean
from tracker.notation.text import listed, quoted
from tracker.storage.user_files import read_text

T = TypeVar("T")
MAX_KEY_PARTS = 32
_STRING_OR_COMMENT = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}'
    r"|'''(?:[^']++|'(?!''))*+'{3,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path.name)


def _has_too_long_a_key(text: str) -> bool:
    """The parser's memory grows with the square of a dotted key's length."""
    if all(line.count(".") < MAX_KEY_PARTS for line in text.split("\n")):
        return False
    bare = re.sub(_STRING_OR_COMMENT, "", text, flags=re.DOTALL)
    return any(key.count(".") >= MAX_KEY_PARTS for key in re.split(r"[=,\n]", bare))


def parse_toml(text: str, source: str) -> dict[str, Any]:
    if _has_too_long_a_key(text):
        raise TrackerError(f"{source} has a key of more than {MAX_KEY_PARTS} parts, the limit.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise TrackerError(f"{source} is not valid TOML: {error}.") from None


def convert(data: object, kind: type[T], source: str) -> T:
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        # msgspec's own path leaves out the keys of tables, and it never lists what is allowed.
        fault = next(_faults(data, inspect.type_info(kind), ""), f"{error}.")
        raise TrackerError(f"{source}: {fault}") from None


def _faults(value: Any, kind: inspect.Type, path: str) -> Iterator[str]:
    fitting = next((one for one in _choices(kind) if _fits(value, one)), None)
    if fitting is None:
        shown = quoted(value) if isinstance(value, str) else str(value).lower()[:60]
        yield f"{path or 'the file'} is {shown}, but must be {_allowed(kind)}."
    elif isinstance(fitting, inspect.StructType):
        yield from _table_faults(value, fitting, path)
    elif isinstance(fitting, inspect.DictType):
        for key, item in value.items():
            if isinstance(fitting.key_type, inspect.LiteralType):
                yield from _faults(key, fitting.key_type, f"a key of {path}")
            yield from _faults(item, fitting.value_type, f"{path}.{key}")
    elif isinstance(fitting, inspect.CollectionType):
        for number, item in enumerate(value, 1):
            yield from _faults(item, fitting.item_type, f"{path}[{number}]")


def _table_faults(table: dict[str, Any], kind: inspect.StructType, path: str) -> Iterator[str]:
    fields = {field.encode_name: field for field in kind.fields}
    prefix = f"{path}." if path else ""
    for key, item in table.items():
        if key in fields:
            yield from _faults(item, fields[key].type, prefix + key)
        elif kind.forbid_unknown_fields:
            known = f"Allowed there: {listed(fields, most=40)}."
            yield f"there is no key {quoted(prefix + key)}.{did_you_mean(key, fields)} {known}"
    for key, field in fields.items():
        if field.required and key not in table:
            yield f"{prefix}{key} is missing. It must be {_allowed(field.type)}."


def _choices(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return _choices(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [choice for member in kind.types for choice in _choices(member)]
    return [kind]


def _fits(value: Any, kind: inspect.Type) -> bool:
    match kind:
        case inspect.StructType() | inspect.DictType():
            return isinstance(value, dict)
        case inspect.CollectionType(min_length=least):
            return isinstance(value, list | tuple) and len(value) >= (least or 0)
        case inspect.LiteralType(values=values):
            return value in values
        case inspect.IntType(ge=low, le=high):
            return type(value) is int and (low is None or high is None or low <= value <= high)
        case inspect.FloatType():
            return type(value) in (int, float)
        case inspect.BoolType():
            return isinstance(value, bool)
        case inspect.StrType():
            return isinstance(value, str)
        case inspect.NoneType():
            return value is None
    return True


def _allowed(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(type=inner, extra_json_schema=extra):
            return str((extra or {}).get("description") or _allowed(inner))
        case inspect.UnionType(types=members):
            return " or ".join(_allowed(m) for m in members if not isinstance(m, inspect.NoneType))
        case inspect.LiteralType(values=values):
            return listed((f'"{value}"' for value in values), "or", most=40)
        case inspect.IntType(ge=int(low), le=int(high)):
            return f"a whole number from {low:,} to {high:,}"
        case inspect.IntType():
            return "a whole number"
        case inspect.FloatType():
            return "a number"
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType():
            return "text in quotes"
        case inspect.CollectionType(item_type=item):
            return f"a list, each item {_allowed(item)}"
    return "a table"
