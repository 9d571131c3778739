import pytest

from tests.support.characters import pools, safe, stored
from tracker.notation.durations import DAY
from tracker.rules import forecast
from tracker.rules.creatures import sizes

ADA = "add Ada pc hp=7 body=3 con=13 cha=5"


def body_luck(table, key="hp"):
    return pools(table["Ada"], key)[::-1]


@pytest.mark.parametrize(
    ("rules", "keys", "expected"),
    [
        ("body-luck", "hp=7 body=3", (3, 4)),
        ("body-luck", "BODY=3 HP=7 Con=18", (3, 4)),
        ("body-luck", "hp=2 body=4", (4, 0)),
        ("body-luck", "hp=7 con=13 rolled=2", (3, 4)),
        ("body-luck", "hp=7 con=3 rolled=2", (1, 6)),
        ("body-luck", "hp=9 body-die=d8 rolled=8", (8, 1)),
        ("body-luck", "hd=1d8 con=16 rolled=1,6", (3, 5)),
        ("body-luck", "hd=3d8 con=3 body=1 rolled=1,2,8", (1, 6)),
        ("body-luck-additive", "hp=7 body=3", (3, 7)),
        ("body-luck-additive", "hd=1d4 rolled=3,2", (3, 2)),
        ("body-luck-additive", "hd=1d10 body-die=8 rolled=8,10", (8, 10)),
        ("extra-d6", "hp=7 con=18 rolled=6", (6, 7)),
        ("level-zero", "hp=7 con=18 rolled=8", (11, 7)),
        ("con-body", "hp=20 con=13", (13, 7)),
        ("con-body", "hp=7 con=13", (7, 0)),
        ("half-con", "hp=5 con=17", (8, 5)),
        ("half-con", "hp=5 con=18", (9, 5)),
        ("half-con", "hd=1d10 con=18", (9, 13)),
        ("half-con", "hd=2d10 con=18 rolled=1", (9, 17)),
        ("vitality", "hp=20 con=12", (12, 20)),
        ("fast-luck", "hp=2 con=13 rolled=3", (4, 0)),
    ],
)
def test_a_new_character(rules, keys, expected):
    table = safe(rules, f"add Ada pc {keys}")
    assert body_luck(table) == body_luck(table, "max") == expected
    assert table["Ada"].hp == table["Ada"].max_hp == sum(expected)


@pytest.mark.parametrize("rules", ["body-luck", "extra-d6", "vitality", "flat-ten", "meat"])
def test_monsters_keep_one_pool_as_entered(rules):
    table = safe(rules, "add Brute hp=9 con=18", "dmg Brute 5 crit", "heal Brute 1d4 rolled=3")
    assert (table["Brute"].hp, table["Brute"].max_hp, table["Brute"].pools) == (7, 9, {})
    assert "keeps one pool" in table.refused("split Brute")


def test_luck_goes_first_and_returns_at_least_one_a_day():
    table = safe("body-luck", ADA, "dmg Ada 6")
    assert body_luck(table) == (1, 0)
    table.run("rest 1d rolled=1")
    assert body_luck(table) == (1, 1)


@pytest.mark.parametrize(
    ("score", "modifier"),
    [(3, -3), (4, -2), (5, -2), (6, -1), (8, -1), (9, 0), (12, 0), (13, 1), (15, 1), (16, 2),
     (17, 2), (18, 3)],
)  # fmt: skip
def test_luck_returns_with_the_cha_modifier(score, modifier):
    table = safe("body-luck", f"add Ada pc hp=20 body=3 cha={score}", "dmg Ada 17")
    table.run("pass 1d rolled=4")
    assert body_luck(table) == (3, 4 + modifier)


def test_the_campaign_may_pick_wis_but_not_con():
    table = safe("body-luck", "add Ada pc hp=20 body=3 cha=3 wis=18", "dmg Ada 17")
    assert "may use cha or wis" in table.refused("rule luck.amount=d4+con")
    assert "may use cha or wis" in table.refused("rule luck.at-least=con")
    table.run("rule luck.amount=d4+wis", "rest 1d rolled=2")
    assert body_luck(table) == (3, 5)


@pytest.mark.parametrize(("con", "face", "gain"), [(13, 2, 3), (3, 1, 1)])
def test_body_returns_by_the_week_beside_luck_with_no_bed_rest(con, face, gain):
    table = safe("body-luck", f"add Ada pc hp=9 body=8 con={con}", "dmg Ada 8")
    table.run("pass 6d23h strenuous")
    assert body_luck(table) == (1, 1)
    table.run(f"pass 1h rolled={face}")
    assert body_luck(table) == (1 + gain, 1)


def test_a_count_starts_with_the_first_damage_and_more_does_not_restart_it():
    table = safe("body-luck", ADA, "pass 20h", "dmg Ada 1", "pass 23h", "dmg Ada 2")
    assert body_luck(table) == (3, 1)
    table.run("pass 1h rolled=4")
    assert body_luck(table) == (3, 3)


def test_a_count_starts_afresh_once_the_pool_has_been_full():
    table = safe("body-luck", ADA, "dmg Ada 1", "pass 23h", "heal Ada 1", "dmg Ada 1", "pass 23h")
    assert body_luck(table) == (3, 3)


def test_magic_heals_body_and_then_luck():
    assert body_luck(safe("body-luck", ADA, "dmg Ada 6", "heal Ada 3")) == (3, 1)


@pytest.mark.parametrize("command", ["levelup Ada hp=5", "levelup Ada d8 rolled=4"])
def test_a_new_level_adds_to_luck_alone(command):
    table = safe("body-luck", ADA, "dmg Ada 6", command)
    assert (body_luck(table), body_luck(table, "max"), table["Ada"].level) == ((1, 5), (3, 9), 2)


def test_imported_hp_are_the_finished_total(tmp_path):
    (party := tmp_path / "party.csv").write_text("Name,Max HP,Con\nAda,20,16\n")
    assert body_luck(safe("half-con", f'import "{party}"')) == (8, 12)


def test_a_benched_character_heals_and_has_a_forecast():
    table = safe("body-luck", ADA, "dmg Ada 6")
    # Body lacks 2, and d4+1 is at least that. Luck lacks 4, at 1 a day or more.
    assert "Ada: fully healed by 08:00 on day 8." in table.run("bench Ada")
    table.run("pass 1w")
    assert (table["Ada"].hp, table["Ada"].benched) == (7, True)


def test_the_likely_day_has_average_rolls_and_the_latest_the_worst():
    table = safe("body-luck", "add Ada pc hp=9 body=6", "dmg Ada 8")
    assert forecast.full_recovery(table.state, stored(table, "Ada")) == (14 * DAY, 35 * DAY)
    assert "likely by 08:00 on day 15, at worst by 08:00 on day 36" in table.run("bench Ada")
    assert table.json["clock"]["elapsed"] == 0


def test_there_is_no_forecast_where_time_heals_nothing():
    table = safe("vf5e", "add Ada pc hp=9", "dmg Ada 8")
    assert table.run("bench Ada") == "Ada: goes to the bench."


@pytest.mark.parametrize(
    ("con", "face", "word"), [(3, 4, "frail"), (10, 2, "slight"), (18, 1, "burly")]
)
def test_the_build_follows_the_finished_body(con, face, word):
    table = safe("body-luck", f"add Ada pc hp=9 con={con} rolled={face}", "cond Ada ill con=-2")
    assert sizes.build(table.state.rules, stored(table, "Ada")) == word


def test_a_body_that_is_worked_out_follows_the_score_but_not_a_passing_loss():
    table = safe("half-con", "add Ada pc hp=5 con=16", "cond Ada ill con=-4")
    assert body_luck(table) == (8, 5)
    table.run("set Ada con=18")
    assert body_luck(table) == (9, 5)


def test_the_first_die_can_be_rolled_after_all():
    table = safe("half-con", "rule first-die-full=false", "add Ada pc con=18 hd=1d10 rolled=4")
    assert table["Ada"].max_hp == 16


def test_under_vitality_a_critical_hit_goes_straight_to_body():
    table = safe("vitality", "add Ada pc con=12 hp=20", "dmg Ada 5 crit")
    assert body_luck(table) == (7, 20)
    table.run("dmg Ada 5")
    assert body_luck(table) == (7, 15)
    table.run("dmg Ada 9 crit")
    assert (body_luck(table), table["Ada"].status) == ((0, 15), "dead")


@pytest.mark.parametrize(("cha", "face", "luck"), [(13, 2, 9), (3, 1, 3)])
def test_fast_luck_is_multiplied_by_level(cha, face, luck):
    table = safe("fast-luck", f"add Ada pc hp=24 body=4 level=3 cha={cha} con=18", "dmg Ada 23")
    table.run(f"rest 1d rolled={face}")
    assert body_luck(table) == (1, luck)
    table.run("rest 13d")
    assert body_luck(table) == (3, 20)


def test_flat_ten_never_grows_and_heals_as_bx():
    table = safe("flat-ten", "add Ada pc hp=30 hd=3d8 con=16", "levelup Ada", "set Ada hp=5")
    assert (table["Ada"].hp, table["Ada"].max_hp, table["Ada"].pools) == (5, 12, {})
    table.run("pass 1d", "rest 1d rolled=3")
    assert table["Ada"].hp == 8


@pytest.mark.parametrize(
    ("start", "commands", "hp"),
    [
        (3, ["heal Ada 2d6+1"], 6),
        (5, ["heal Ada 3d6 rolled=6,6,6"], 8),
        (6, ["heal Ada 2d6+1 rolled=4,5"], 16),
        (3, ["heal Ada 9"], 12),
        (5, ["rest 28h"], 8),
        (5, ["rest 23h"], 5),
        (2, ["pass 2d"], 4),
        (6, ["rest 5h"], 8),
        (6, ["rest long"], 10),
        (6, ["pass 2d"], 6),
    ],
)
def test_meat(start, commands, hp):
    assert safe("meat", "add Ada pc hp=20", f"set Ada hp={start}", *commands)["Ada"].hp == hp


def test_only_the_first_levels_hp_is_raised_to_body():
    table = safe("body-luck", "add Ada pc hd=3d8 rolled=4,1,2,2")
    assert pools(table["Ada"], "max") == (4, 4)


def test_a_commoner_of_level_0_has_body_alone_until_the_first_level():
    table = safe("half-con", "add Bob pc level=0 con=11 hd=1d8")
    assert (table["Bob"].level, pools(table["Bob"], "max")) == (0, (0, 5))
    table.run("levelup Bob")
    assert (table["Bob"].level, pools(table["Bob"], "max")) == (1, (8, 5))
    assert table["Bob"].hit_dice == {"d8": {"left": 1, "max": 1}}
