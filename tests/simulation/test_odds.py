"""The odds, against probabilities that are worked out here without the rules."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

import pytest

from tests.support.packs import monsters
from tests.support.table import Table
from tests.support.terminal import app, shell
from tracker.commands import coming_fights
from tracker.commands.words import quote
from tracker.notation.values import GAMES
from tracker.simulation import planning, worker
from tracker.simulation.jobs import Assumptions
from tracker.simulation.odds import added_up, play_one
from tracker.simulation.tactics import Tactics
from tracker.views import odds as views
from tracker.views.narration.narrator import narrate

PARTY = (
    "add Brand pc hp=28 ac=18 class=fighter level=3",
    "add Pip pc hp=21 ac=14 class=rogue level=3",
    "add Cora pc hp=24 ac=18 class=cleric level=3",
    "add Mira pc hp=17 ac=12 class=wizard level=3",
)


def plan_of(table, fights=300, name="", **assumed):
    bestiary, bands = table.session.library.bestiary, coming_fights.bands_for(table.state, name)
    return planning.for_odds(table.state, bestiary, bands, Assumptions(**assumed), 1, fights)


def odds_of(table, fights=300, **more):
    job = plan_of(table, fights, **more).job
    return added_up(job.tables[0], (found for (found,) in worker.results(job)))


def story_of(table, number=0, **assumed):
    job, lines = plan_of(table, **assumed).job, []

    def listen(before, step):
        lines.extend(entry.text for entry in narrate(before, step).entries)

    play_one(job, Tactics(job.tables[0], job.kits[0], job.assumptions), number, listen)
    return "\n".join(lines)


def table_with(*commands, rules="5e"):
    table = Table(rules)
    table.run(*commands)
    return table


def blow(bonus, ac, sides, plus):
    """The chance of each amount of damage from one 5e attack."""
    chances = Counter()
    for face in range(1, 21):
        dice = 2 if face == 20 else int(face > 1 and face + bonus >= ac)
        for faces in product(range(1, sides + 1), repeat=dice):
            chances[sum(faces) + plus * bool(dice)] += Fraction(1, 20 * sides**dice)
    return chances


def exact_win(first, second, first_hp, second_hp):
    """The chance that the one who strikes first wins."""

    @cache
    def win(mine, theirs):
        total = Fraction(0)
        for (dealt, one), (taken, other) in product(first.items(), second.items()):
            if dealt >= theirs:
                total += one * other
            elif (dealt or taken) and taken < mine:
                total += one * other * win(mine - taken, theirs - dealt)
        return total / (1 - first[0] * second[0])

    return float(win(first_hp, second_hp))


@pytest.mark.parametrize(
    ("hero", "foe", "hero_first"),
    [
        ((10, 14, 4, 6, 2), (9, 13, 3, 6, 1), True),
        ((10, 14, 4, 6, 2), (9, 13, 3, 6, 1), False),
        ((6, 18, 1, 4, 0), (14, 10, 6, 8, 3), True),
    ],
)
def test_a_duel_has_its_exact_odds(hero, foe, hero_first):
    table = Table("5e")
    for name, (hp, ac, bonus, sides, plus), score in (
        ("Hero pc", hero, 20 * hero_first),
        ("Foe", foe, 10),
    ):
        table.run(f"add {name} hp={hp} ac={ac} init={score}")
        table.run(f"action {name.split()[0]} Blade hit={bonus} dmg=1d{sides}+{plus}")
    ours, theirs = blow(hero[2], foe[1], *hero[3:]), blow(foe[2], hero[1], *foe[3:])
    exact = (
        exact_win(ours, theirs, hero[0], foe[0])
        if hero_first
        else 1 - exact_win(theirs, ours, foe[0], hero[0])
    )
    odds = odds_of(table, 1500)
    assert abs(odds.win.value - exact) < 1.5 * odds.win.margin < 0.04
    assert odds.anyone_down.value == pytest.approx(1 - odds.win.value)


def test_rounds_against_a_foe_that_cannot_hit_back_are_geometric():
    table = table_with(
        "add Hero pc hp=9 ac=10", "action Hero Blade hit=0 dmg=5", "add Post hp=1 ac=16"
    )
    rounds = odds_of(table, 1000).rounds
    assert abs(rounds.value - 4) < 1.5 * rounds.margin + 0.25  # It gives up after ten misses.


def test_more_foes_or_fewer_hit_points_never_help():
    table, wins = table_with(*PARTY, "add orc x3"), []
    for worse in ("note start", "add ogre", "dmg party 9", "add orc x2"):
        table.run(worse)
        wins.append(odds_of(table, 100).win)
    for before, after in pairwise(wins):
        assert after.value <= before.value + before.margin
    assert wins[-1].value < wins[0].value - 0.3


def test_spent_slots_count():
    table = table_with("add Mira pc hp=30 ac=14 class=wizard level=5 init=20", "add goblin x4")
    rested = odds_of(table, 100)
    table.run("slots Mira 0 0 0")
    spent = odds_of(table, 100)
    assert rested.win.value > spent.win.value + 0.3
    assert (rested.slots.value > 1, spent.slots.value) == (True, 0)


def test_a_fight_is_taken_up_from_this_very_moment():
    table = table_with("add Hero pc hp=1 ac=10 init=20", "add Foe hp=1 ac=10 init=5")
    table.run("action all Blade hit=50 dmg=9", "fight")
    assert odds_of(table, 100).win.value > 0.85
    table.run("next")
    assert odds_of(table, 100).win.value < 0.15
    table.run("attack Foe Hero rolled=10")
    assert odds_of(table, 20).win.value == 0


def test_one_with_no_attacks_and_no_class_is_named_and_does_nothing():
    table = table_with("add Tam pc hp=30 ac=12", "add mage")
    plan = plan_of(table)
    assert (plan.idle, odds_of(table, 10).win.value) == (("Tam",), 0)
    assert "Counterspell" in plan.unplayed["Mage"]
    assert "Tam" in views.caveats(plan)[0]


def test_foes_that_cannot_be_hurt_make_no_endless_fight():
    table = table_with(
        "add Hero pc hp=9 ac=10", "action Hero Blade hit=5 dmg=1d6", "add Wall hp=9 ac=5 immune=all"
    )
    assert odds_of(table, 5).undecided.value == 1


def test_a_healer_picks_up_the_fallen_first():
    table = table_with(*PARTY, "add ogre init=1", "set Cora init=30", "dmg Mira 17")
    assert "Mira: healed" in story_of(table).partition("Ogre is up")[0]


def test_a_dragon_breathes_and_uses_its_legendary_actions():
    party = [line.replace("hp=", "hp=2") for line in PARTY]
    story = story_of(table_with(*party, "add adult red dragon"))
    assert all(word in story for word in ("Fire Breath", "Legendary actions", "Bite at"))


def test_monsters_leave_the_fallen_unless_told_to_finish_them():
    table = table_with(*PARTY[:2], "add ogre x2", "dmg Pip 21", "stabilize Pip")
    left, finished = (odds_of(table, 30, finishes=way).risks[1].dead.value for way in (False, True))
    assert (left, finished > 0.9) == (0, True)


def test_foes_whose_morale_breaks_are_beaten():
    table = table_with("add Brand pc hp=90 ac=2 class=fighter level=4", rules="bx")
    table.run("add goblin x6", "set foes morale=2")
    assert "breaks" in story_of(table)
    assert odds_of(table, 30).rounds.value < 4


def test_a_prepared_fight_is_played_in_place_of_the_one_on_the_table():
    table = table_with(*PARTY, "add tarrasque", "prepare rats 1d4 rats")
    assert odds_of(table, 10, name="rats").win.value == 1
    assert odds_of(table, 10).win.value == 0


@pytest.mark.parametrize("game", GAMES)
def test_every_built_in_monster_can_be_simulated(game):
    classes = ("fighter", "cleric")
    table = table_with(*(f"add {c} pc hp=25 ac=14 class={c} level=5" for c in classes), rules=game)
    empty = table.state
    for monster in monsters(game):
        table.store.state = empty
        table.run(f"add {quote(monster.name)}")
        assert 1 <= odds_of(table, 1).rounds.value < 100, monster.name


@pytest.mark.parametrize(("game", "foe"), [("5e", "lich"), ("pf1", "neothelid")])
def test_the_mightiest_can_be_simulated_with_a_party_to_match(game, foe):
    party = (f"add {c} pc hp=90 ac=18 class={c} level=13" for c in ("fighter", "cleric", "wizard"))
    assert 1 <= odds_of(table_with(*party, f"add {foe}", rules=game), 5).rounds.value < 100


def test_hit_points_that_a_rage_lends_are_no_gain():
    party = "add Amiri pc hp=115 ac=21 class=barbarian level=11 str=22 con=16"
    assert odds_of(table_with(party, "add wyvern", rules="pf1"), 20).hp_lost.value > 0


@pytest.fixture
def campaign():
    shell("new", "a", "--rules", "5e")
    shell("do", *PARTY, "prepare orcs 3 orcs", "add orc x3", "add ogre")


def test_the_answer_is_the_same_on_any_number_of_cores_and_nothing_changes(campaign):
    before = shell("export")
    one, three = (shell("odds", "--json", "--fights", 30, "--jobs", n) for n in (1, 3))
    assert one == three != shell("odds", "--json", "--fights", 30, "--seed", 2)
    assert {"fights", "rounds", "win", "anyone_down", "anyone_dead"} <= json.loads(one).keys()
    assert "Win " in shell("do", "odds fights=10")
    assert shell("export") == before


def test_the_lab_sets_rule_sets_side_by_side_with_the_same_dice(campaign, tmp_path):
    (tmp_path / "twin.toml").write_text('base = "5e"')
    rules = f"5e,{tmp_path / 'twin.toml'},vf5e"
    found = json.loads(shell("lab", "orcs", "--rules", rules, "--runs", 4, "--days", 1, "--json"))
    book, twin, house = found["rules"].values()
    assert book == twin != house
    assert book["fights_a_day"] >= 1 and book["days_laid_up"] <= 2
    assert {"deaths", "healing_used"} <= book.keys()


@pytest.mark.posix
def test_ctrl_c_stops_the_lab_cleanly(campaign):
    with app("lab", "--rules", "5e,vf5e", "--runs", "100000", "--jobs", "2") as terminal:
        terminal.expect("Ctrl-C stops it")
        terminal.type("\x03")
        assert terminal.exit_status() == 130
        assert "Traceback" not in terminal.text


@pytest.mark.posix
def test_one_key_gives_odds_that_follow_what_is_added(campaign):
    with app() as terminal:
        terminal.expect("help").type("%")
        terminal.expect("Win ", "Someone dies", "Rounds")
        terminal.type("a2tarrasque⏎")
        terminal.expect("Odds: Win 0%")


def test_a_rooms_fight_has_odds_before_its_creatures_are_on_the_table():
    table = table_with(*PARTY, "dig 1. Den", "dig 2. Hole", "room 1", "stock 2 tarrasques")
    table.run("room 2", "stock 1 rat")
    assert (odds_of(table, 5).win.value, odds_of(table, 5, name="1").win.value) == (1, 0)


def test_a_fight_can_run_past_dawn_in_a_place_with_daily_draws():
    table = table_with(
        "add Ana pc hp=900 ac=10 class=fighter level=1",
        "add ogre hp=900",
        "place dungeon daily=dungeon",
        "clock 5:59",
    )
    assert odds_of(table, 2).rounds.value > 10


@pytest.mark.parametrize(("rules", "foe"), [("bx", "wight"), ("pf1", "shadow")])
def test_a_foe_that_only_drains_and_cannot_be_hurt_kills(rules, foe):
    table = Table(rules)
    table.run("add Al pc hp=19 ac=12 str=12 class=fighter level=3", f"add {foe}")
    table.run('action Al Sword hit=2 dmg="1d8 slashing"')
    assert odds_of(table, 40).anyone_dead.value > 0.9
