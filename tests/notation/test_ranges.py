from tracker.notation import dice
from tracker.notation.ranges import dice_for_range


def test_the_dice_of_a_range_have_its_ends():
    ranges = [(low, high) for high in range(1, 41) for low in range(high)]
    assert [dice.bounds(dice_for_range(*ends)) for ends in ranges] == ranges


def test_usual_dice_come_before_an_even_spread():
    found = [dice_for_range(*ends) for ends in [(2, 8), (3, 18), (1, 3), (2, 5)]]
    assert found == ["2d4", "3d6", "1d3", "1d4+1"]
