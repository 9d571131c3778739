from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.errors import TrackerError
from tracker.notation import dice
from tracker.rules.rolls.roller import Roller


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [
        ("3d12+9", [6, 9, 3], 27),
        ("d%", [100], 100),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("2d20kl1", [17, 4], 4),
        ("2D20K", [17, 4], 17),
        ("(d4+1)*10", [3], 40),
        ("2 + 3 * d6", [4], 14),
        ("d8 − d4", [2, 4], -2),
        ("2d6x10", [3, 4], 70),
        ("2d6 × 10", [3, 4], 70),
        ("d6/2", [5], 2),
        ("10-2-3", [], 5),
    ],
)
def test_typed_faces_are_used_in_order(formula, faces, total):
    roller = Roller(1, 0, faces)
    assert roller.roll(formula).total == total
    assert (roller.typed, roller.thrown) == ([], 0)


def test_variables_stand_for_their_values():
    assert Roller(1, 0, [3]).roll("(d4+dex)*max", {"dex": -1, "max": 5}).total == 10


def test_a_critical_hit_doubles_the_dice_and_not_the_bonus():
    assert Roller(1, 0, [1, 2, 3, 4]).roll("2d6+3", times=2).total == 13


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("2d6+", "stops short"),
        ("(d6", "not closed"),
        ("2 6", "does not belong"),
        ("1.5", "does not belong"),
        ("0d6", "at least one die"),
        ("d0", "at least one side"),
        ("2d6kh3", "keeps 3 of 2"),
        ("1001d6", "1,000 dice"),
        ("600d6+401d4", "1,000 dice"),
        ("d6/0", "divide by zero"),
        ("(" * 30 + "1" + ")" * 30, "brackets deep"),
        ("1+" * 200 + "1", "200 characters"),
        ("999999*999999", "more than"),
        ("fireball", "not a number"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(formula, cause):
    with pytest.raises(TrackerError, match=cause):
        Roller(1, 0).roll(formula)


def test_a_face_that_the_die_lacks_is_refused():
    with pytest.raises(TrackerError, match="d6 cannot show 7"):
        Roller(1, 0, [7]).roll("d6")


def test_the_stream_depends_only_on_the_seed_and_the_place_in_it():
    faces = Roller(7, 0).roll("20d20").faces
    assert Roller(7, 12).roll("8d20").faces == faces[12:]
    assert Roller(8, 0).roll("20d20").faces != faces


def test_a_die_is_fair_along_one_stream_and_across_seeds():
    roller = Roller(1, 0)
    for faces in (
        [roller.face(6) for _ in range(12_000)],
        [Roller(seed, 0).face(6) for seed in range(12_000)],
    ):
        counts = Counter(faces)
        chi_squared = sum((counts[face] - 2000) ** 2 / 2000 for face in range(1, 7))
        assert chi_squared < 20.5  # Chance alone exceeds this once in a thousand.


FORMULAS = st.recursive(
    st.sampled_from(["0", "7", "d4", "3d6", "d%", "4d6kh3", "2d20kl1"]),
    lambda inner: st.builds("({}{}{})".format, inner, st.sampled_from("+-*"), inner),
    max_leaves=4,
)


@given(FORMULAS, st.integers(0, 2**63))
def test_every_total_is_within_the_bounds(formula, seed):
    low, high = dice.bounds(formula)
    assert low <= Roller(seed, 0).roll(formula).total <= high
