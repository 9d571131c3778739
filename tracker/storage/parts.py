"""A campaign cut into parts, so that an action stores only those that it changed.

A part's key is a field of Campaign (`now`), or one item of a big field (`creatures/7`). An item
that is not there is `null`.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import Raw, structs
from msgspec.json import Decoder, encode

from tracker.rules.campaign import Campaign
from tracker.rules.text import quoted
from tracker.storage.failures import Unreadable

Parts = dict[str, Raw]
T = TypeVar("T")

NULL = Raw(b"null")
_BIG = ("creatures", "blocks", "prepared", "places", "tables")
_TYPES: dict[str, Any] = {field.name: field.type for field in structs.fields(Campaign)}
_MISREAD = (msgspec.DecodeError, ValueError, TypeError, KeyError, RecursionError)


def decode(decoder: Decoder[T], data: bytes) -> T:
    try:
        return decoder.decode(data)
    except _MISREAD as error:
        raise Unreadable("some of its history cannot be read") from error


@cache
def _reader(field: str) -> tuple[Any, Decoder[Any]]:
    """The type of a big field's keys, or None; and the decoder for one part of the field."""
    if field not in _BIG:
        return None, Decoder(_TYPES[field])
    key_type, item_type = get_args(_TYPES[field])
    return key_type, Decoder(item_type | None)


def _values(campaign: Campaign) -> Iterator[tuple[str, object]]:
    for field in _TYPES:
        value = getattr(campaign, field)
        if field in _BIG:
            yield from ((f"{field}/{key}", item) for key, item in value.items())
        else:
            yield field, value


def split(campaign: Campaign) -> Parts:
    return {key: Raw(encode(value)) for key, value in _values(campaign)}


def item_keys(campaign: Campaign) -> set[str]:
    return {f"{field}/{key}" for field in _BIG for key in getattr(campaign, field)}


def is_removal(key: str, value: Raw) -> bool:
    return value == NULL and "/" in key


def _replaced(old: Campaign, new: Campaign) -> Iterator[tuple[str, object, object]]:
    for field, was, now in zip(_TYPES, structs.astuple(old), structs.astuple(new), strict=True):
        if was is now:
            continue
        if field not in _BIG:
            yield field, was, now
            continue
        keys = [key for key, item in now.items() if was.get(key) is not item]
        for key in (*keys, *(was.keys() - now.keys())):
            yield f"{field}/{key}", was.get(key), now.get(key)


def difference(old: Campaign, new: Campaign) -> tuple[Parts, Parts]:
    """The parts that differ, as they were and as they are."""
    before, after = {}, {}
    for key, was, now in _replaced(old, new):
        was_json, now_json = encode(was), encode(now)
        if was_json != now_json:
            before[key], after[key] = Raw(was_json), Raw(now_json)
    return before, after


def _read(key: str, data: Raw) -> tuple[str, object, object]:
    """A part's field, its key in that field if it is an item, and its value."""
    try:
        field, _, item = key.partition("/")
        key_type, decoder = _reader(field)
        return field, key_type(item) if key_type else None, decoder.decode(data)
    except _MISREAD as error:
        raise Unreadable(f"its part {quoted(str(key))} cannot be read") from error


def check(parts: Parts) -> None:
    for key, data in parts.items():
        _read(key, data)


def apply(campaign: Campaign | None, parts: Parts) -> Campaign:
    """The campaign with these parts put in. Every other part stays the same object."""
    fields: dict[str, Any] = {}
    for key, data in parts.items():
        field, item, value = _read(key, data)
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
