"""Wordings that carry a figure or a rule, and so can be wrong."""

import pytest
from msgspec.structs import replace

from tests.support.keys import Gm
from tests.support.table import Table
from tracker.model.world import Odds, Place
from tracker.views.phrases.creatures import health_level
from tracker.views.phrases.time import a_rest, percent, place_odds
from tracker.views.players import players_view


@pytest.mark.parametrize(
    ("chances", "named"),
    [
        ((1, 1, 1, 1), False),
        ((1, 2, 1, 2), False),
        ((1, 2, 3, 3), False),
        ((1, 2, 3, 4), True),
        ((1, 2, 1, 1), True),
        ((1, 1, 3, 1), True),
        ((1, 2, 3, 2), True),
    ],
)
def test_the_odds_of_resting_by_night_are_given_unless_the_others_tell_them(chances, named):
    place = Place("moor", *(replace(Odds(1, 6), chance=chance) for chance in chances))
    assert (f"resting by night {chances[3]}-in-6" in place_odds(place)) == named


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1e-9, "under 0.0001%"),
        (0.0012, "0.12%"),
        (0.5, "50%"),
        (0.9996, "over 99.9%"),
        (1, "100%"),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(chance, text):
    assert percent(chance) == text


def test_the_words_for_health_change_below_the_whole_a_half_and_a_quarter():
    words = [health_level(hp, 20) for hp in (20, 19, 10, 9, 5, 4)]
    assert words == ["unhurt", "hurt", "hurt", "bloodied", "bloodied", "near death"]


@pytest.mark.parametrize(("rules", "word"), [("5e-2024", "bloodied"), ("5e", "hurt")])
def test_at_exactly_half_players_see_what_the_game_calls_it(rules, word):
    gm = Gm(rules).run("add Brute hp=20", "dmg Brute 10")
    assert players_view(gm.state).creatures[0].health == word
    assert gm.store.recent(1)[0].public == f"Brute: {word}."


def test_a_rest_has_its_article():
    state = Table().state
    assert (a_rest(state, "short"), a_rest(state, "extended")) == (
        "a Short Rest",
        "an Extended Rest",
    )


def test_a_hit_that_now_misses_gives_the_ac_as_the_game_writes_it():
    gm = Gm("bx").run("add Ana pc hp=9 ac=9", "add orc", "attack orc Ana rolled=12,3")
    assert "12 now misses AC 2 [17]" in gm.run("set Ana ac=2").screen


def test_a_retraction_keeps_the_pools_names():
    table = Table("bruises-wounds")
    table.run("add Ana pc hp=50")
    table.run("dmg Ana 30")
    assert "Bruises 0 → 25, Wounds 20 → 25" in table.run("retract")


def test_only_the_gm_reads_that_a_rest_is_a_hidden_characters():
    gm = Gm("5e").run("add Ana pc hp=9", "add Bo pc hp=9 hidden", "place safe", "rest short Bo")
    began = gm.store.recent(2)[0]
    assert (began.text, began.public) == ("Short Rest begins for Bo.", "Short Rest begins.")


def test_a_refusal_gives_a_plural_name_its_apostrophe():
    table = Table("5e")
    table.run("add swarm of rats")
    assert "Swarm of Rats' maximum is 24" in table.refused("set swarm hp=99")
