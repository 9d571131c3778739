"""The two bases of stored data. Defaults are left out of files, so a default never changes."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Data that only the tracker writes."""


class Written(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, rename="kebab"):
    """Data that people also write, where an unknown key is a mistake."""


Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: tuple[Ability, ...] = ("str", "dex", "con", "int", "wis", "cha")

GameName = Literal["5e", "pf1", "bx"]
GAMES: tuple[GameName, ...] = ("5e", "pf1", "bx")

RestKind = Literal["short", "long", "extended"]
REST_KINDS: tuple[RestKind, ...] = ("short", "long", "extended")

Activity = Literal["rest", "light", "strenuous"]

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Positive = Annotated[int, Meta(ge=1, le=1_000_000)]
Modifier = Annotated[int, Meta(ge=-1000, le=1000)]
Seconds = Annotated[int, Meta(ge=0, le=10**13)]
Sides = Annotated[int, Meta(ge=1, le=1_000_000)]
RolledDice = Annotated[str, Meta(description='dice in quotes, such as "2d6+1"')]
