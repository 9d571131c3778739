import pytest

from tests.support.keys import Gm

WREN = """Ash Wren\rSmall beast, unaligned\rArmor Class 13\rHit Points 18 (4d6 + 4)\rActions
Nip. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) fire damage."""


def saved(gm, name="Ash Wren", game="5e"):
    return gm.session.library.bestiary.get(game, name)


@pytest.mark.parametrize("before", ["", "a"])
def test_a_pasted_block_is_shown_and_enter_adds_it(before):
    gm = Gm()
    gm.type(before)
    gm.controller.paste(WREN)
    assert "1d6+3 fire" in gm.type("x") and not saved(gm)
    gm.type("⏎")
    assert saved(gm).ac == 13 and gm["Ash Wren"].ac == 13


@pytest.mark.parametrize(("key", "is_kept"), [("{escape}", False), ("l", True)])
def test_it_need_not_join_the_table(key, is_kept):
    gm = Gm()
    gm.controller.paste(WREN)
    gm.type(key)
    assert bool(saved(gm)) == is_kept and not gm.state.creatures and not gm.controller.mode


def test_one_for_another_game_only_goes_to_the_library():
    gm = Gm()
    gm.controller.paste("Gnat: AC 7 [12], HD 1 (5hp), Att 1 × sting (1d4), THAC0 19 [0], ML 8")
    assert "is for bx" in gm.screen
    gm.type("⏎")
    assert saved(gm, "Gnat", "bx").hp == 5 and not gm.state.creatures


def test_a_pasted_command_is_still_a_command():
    gm = Gm()
    gm.controller.paste("add Imp hp=9 ac=12")
    gm.type("⏎")
    assert gm["Imp"].ac == 12
