"""A d20 roll, with everything that went into it."""

from msgspec import Struct


class Part(Struct, frozen=True):
    name: str  # Of the effect. Empty for a figure that the GM added.
    value: int
    dice: str = ""


class D20(Struct, frozen=True):
    face: int  # The one that counts.
    faces: tuple[int, ...]
    base: int
    parts: tuple[Part, ...] = ()
    # The effects that gave each, which may be none if the GM did; None if it had no such thing.
    advantage: tuple[str, ...] | None = None
    disadvantage: tuple[str, ...] | None = None

    @property
    def bonus(self) -> int:
        return self.base + sum([part.value for part in self.parts]) if self.parts else self.base

    @property
    def total(self) -> int:
        return self.face + self.bonus

    @property
    def is_plain(self) -> bool:
        return not self.parts and self.advantage is None and self.disadvantage is None
