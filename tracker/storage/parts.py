"""A campaign cut into parts, so that an action rewrites only the rows that it changed.

A part's key is a field of Campaign (`clock`), or one item of a big field (`creatures/7`).
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import structs
from msgspec.json import Decoder, encode

from tracker.model.campaign import Campaign
from tracker.notation.text import quoted
from tracker.notation.values import replaced_keys
from tracker.storage.failures import Unreadable

Parts = Mapping[str, bytes | None]  # JSON by key. None takes an item away.
T = TypeVar("T")

BIG_FIELDS = ("creatures", "monsters", "prepared", "places", "tables", "rooms")
MISREAD = (msgspec.DecodeError, ValueError, TypeError, LookupError, RecursionError)
_TYPES: dict[str, Any] = Campaign.__annotations__


def decode(decoder: Decoder[T], data: bytes) -> T:
    try:
        return decoder.decode(data)
    except MISREAD as error:
        raise Unreadable("some of its history cannot be read") from error


@cache
def _reader(field: str) -> tuple[Any, Decoder[Any]]:
    """The type of a big field's keys, or None; and the decoder for one part of the field."""
    if field not in BIG_FIELDS:
        return None, Decoder(_TYPES[field])
    key_type, item_type = get_args(_TYPES[field])
    return key_type, Decoder(item_type)


def split(campaign: Campaign) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for field, value in structs.asdict(campaign).items():
        if field in BIG_FIELDS:
            found |= {f"{field}/{key}": encode(item) for key, item in value.items()}
        else:
            found[field] = encode(value)
    return found


def value_of(campaign: Campaign, key: str) -> object:
    field, _, item = key.partition("/")
    key_type = _reader(field)[0]
    return getattr(campaign, field).get(key_type(item)) if key_type else getattr(campaign, field)


def item_keys(campaign: Campaign) -> set[str]:
    return {f"{field}/{key}" for field in BIG_FIELDS for key in getattr(campaign, field)}


def differing(old: Campaign, new: Campaign) -> Iterator[tuple[str, object, object]]:
    """The key of each part that differs, and the part as it was and as it is."""
    for field, was, now in zip(_TYPES, structs.astuple(old), structs.astuple(new), strict=True):
        if was is now:
            continue
        if field not in BIG_FIELDS:
            if was != now:
                yield field, was, now
            continue
        for key in replaced_keys(was, now):
            if was.get(key) != now.get(key):
                yield f"{field}/{key}", was.get(key), now.get(key)


def to_row(key: str, value: object) -> bytes | None:
    return None if value is None and "/" in key else encode(value)


def read(key: str, data: bytes | None) -> tuple[str, object, object]:
    """A part's field, its key in that field if it is an item, and its value."""
    try:
        field, _, item = key.partition("/")
        key_type, decoder = _reader(field)
        value = None if data is None else decoder.decode(data)
        return field, key_type(item) if key_type else None, value
    except MISREAD as error:
        raise Unreadable(f"its part {quoted(key)} cannot be read ({error})") from error


def join(campaign: Campaign | None, parts: Parts) -> Campaign:
    """The campaign with these parts put in. Every other part stays the same object."""
    fields: dict[str, Any] = {}
    for key, data in parts.items():
        field, item, value = read(key, data)
        if item is None:
            fields[field] = value
            continue
        if field not in fields:
            fields[field] = dict(getattr(campaign, field, ()))
        if value is None:
            fields[field].pop(item, None)
        else:
            fields[field][item] = value
    try:
        return structs.replace(campaign, **fields) if campaign else Campaign(**fields)
    except TypeError as error:
        raise Unreadable("some of its parts are missing") from error
