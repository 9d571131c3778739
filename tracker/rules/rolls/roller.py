"""Where the faces of dice come from: the table first, then the campaign's seeded source."""

from collections.abc import Iterable
from copy import copy
from typing import Self

from tracker.errors import TrackerError
from tracker.notation import dice
from tracker.notation.dice import Roll

_MASK = 2**64 - 1


class Roller:
    """Each face depends only on the seed and on how many came before, so both fit in a campaign."""

    def __init__(self, seed: int, thrown: int, typed: Iterable[int] = ()) -> None:
        self.seed = seed
        self.thrown = thrown
        self.typed = list(typed)

    def roll(
        self, formula: str, variables: dice.Variables = dice.NO_VARIABLES, times: int = 1
    ) -> Roll:
        """Roll a formula. `times=2` throws the dice that add twice, as a critical hit does."""
        faces: list[int] = []
        node = dice.parse(formula)
        are_subtracted = dice.subtracted(node) if times > 1 else None

        def worth(throw: dice.Throw) -> int:
            total = 0
            for _ in range(times if are_subtracted and not next(are_subtracted) else 1):
                first = len(faces)
                for _ in range(throw.count):
                    faces.append(self.face(throw.sides, formula))
                total += sum(throw.kept(faces[first:]))
            return total

        return Roll(formula, dice.evaluate(node, variables, worth), tuple(faces))

    def face(self, sides: int, formula: str = "") -> int:
        if not self.typed:
            return self.chance(sides, formula or f"d{sides}")
        face = self.typed.pop(0)
        if not 1 <= face <= sides:
            raise TrackerError(f"A d{sides} cannot show {face}.")
        return face

    def side_stream(self, *key: int) -> Self:
        """Dice that depend on the key, and not on how many others have been thrown."""
        stream = copy(self)
        stream.thrown = 0
        for part in key:
            stream.seed = (stream.seed * 0xD1342543DE82EF95 + part + 1) & _MASK
        return stream

    def chance(self, sides: int, formula: str) -> int:
        # SplitMix64: unlike `random`, it can jump to the nth value and is the same in every Python.
        self.thrown += 1
        bits = (self.seed + self.thrown * 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return (bits ^ bits >> 31) % sides + 1


class RollNeeded(Exception):
    """A preview has come to a die that nobody has thrown yet."""

    def __init__(self, formula: str) -> None:
        self.formula = formula


class NoPeeking(Roller):
    """For previews, which must not give a roll away."""

    def chance(self, sides: int, formula: str) -> int:
        raise RollNeeded(formula)


class Typical(Roller):
    """For forecasts: every face in turn from the middle outward, so totals keep to the average."""

    def __init__(self) -> None:
        super().__init__(0, 0)
        self.used: dict[str, int] = {}

    def chance(self, sides: int, formula: str) -> int:
        self.thrown += 1
        self.used[formula] = self.used.get(formula, -1) + 1
        nth = self.used[formula] % sides
        return (sides + 1) // 2 + ((nth + 1) // 2 if nth % 2 else -nth // 2)


class Unlucky(Roller):
    """For the worst case."""

    def __init__(self) -> None:
        super().__init__(0, 0)

    def chance(self, sides: int, formula: str) -> int:
        return 1
