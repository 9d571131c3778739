import pytest

from tests.support.packs import monsters
from tracker.content.library.defaults import usual_xp
from tracker.content.monsters.bestiary import Bestiary
from tracker.errors import TrackerError
from tracker.model.monster import Monster
from tracker.notation.dice import average
from tracker.notation.text import fold

SRD = {fold(monster.name): monster for monster in monsters("5e")}


def test_hit_points_and_xp_follow_from_dice_and_challenge():
    for monster in SRD.values():
        assert monster.hp == max(1, average(monster.hit_dice))
        assert monster.xp in (usual_xp("5e", monster.cr), 0 if monster.cr == "0" else None)


def test_the_2024_monsters_are_those_of_their_own_book():
    revised = {monster.name: monster for monster in monsters("5e-2024")}
    assert "Orc" not in revised
    assert (revised["Lich"].hp, revised["Lich"].initiative_bonus) == (315, 17)


def test_the_sources_faults_are_corrected():
    assert [SRD[key].ac for key in ("basilisk", "azer", "lizardfolk", "mage")] == [15, 17, 15, 12]
    assert SRD["cult fanatic"].hp == 33
    assert sum(monster.legendary_actions == 3 for monster in SRD.values()) == 32
    halved = {
        "adult red dragon": "Fire Breath",
        "ancient white dragon": "Cold Breath",
        "green dragon wyrmling": "Poison Breath",
        "winter wolf": "Cold Breath",
        "lich": "Disrupt Life",
    }
    for key, name in halved.items():
        assert next(one for one in SRD[key].actions if one.name == name).save.half


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("GOBLINS", "Goblin"),
        ("gob", "Goblin"),
        ("dire wolves", "Dire Wolf"),
        ("swarms of rats", "Swarm of Rats"),
        ("werewolves", "Werewolf"),
        ("vampire", "Vampire"),
        ("deep gnomes", "Deep Gnome (Svirfneblin)"),
    ],
)
def test_find(bestiary, typed, name):
    assert bestiary.find("5e", typed).name == name


@pytest.mark.parametrize(
    ("game", "typed", "message"),
    [
        ("5e", "adult b", "could be Adult Blue Dragon, "),
        ("5e", "basilsik", 'Did you mean "Basilisk"'),
        ("bx", "aboleth", "Aboleth belongs to 5e"),
    ],
)
def test_find_explains_a_miss(bestiary, game, typed, message):
    with pytest.raises(TrackerError, match=message):
        bestiary.find(game, typed)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("gob", "Goblin"),
        ("gobiln", "Goblin"),
        ("red adult", "Adult Red Dragon"),
        ("yrd", "Young Red Dragon"),
        ("type:undead cr:20+", "Lich"),
        ("sk cr:1/4 type:", "Skeleton"),
    ],
)
def test_search(bestiary, query, first):
    assert bestiary.search("5e", query, 5)[0].name == first


def test_saving_adds_or_updates_and_deleting_brings_the_built_in_one_back(bestiary):
    first, second = [Monster("Órla's Gull", 3), Monster("Goblin", 99)], [Monster("orla's gull", 4)]
    for own, counts in ((first, (1, 1)), (second, (0, 1))):
        assert bestiary.count_new(own) == counts
        bestiary.own.change(own)
    assert (bestiary.find("5e", "Orla").hp, bestiary.find("5e", "goblin").hp) == (4, 99)
    bestiary.own.change([], [bestiary.own_key("5e", "goblin")])
    assert bestiary.find("5e", "goblin").hp == 7
    with pytest.raises(TrackerError, match="built in"):
        bestiary.own_key("5e", "goblin")
    with pytest.raises(TrackerError, match="You have no 5e monster"):
        bestiary.own_key("5e", "tern")


def test_each_game_has_its_own_monsters(bestiary):
    bestiary.own.change([Monster("Goblin", 3, "bx")])
    assert (bestiary.find("bx", "goblin").hp, bestiary.find("5e", "goblin").hp) == (3, 7)
    assert bestiary.find("pf1", "dire wolves").game == "pf1"
    assert bestiary.search("bx", "aboleth", 5) == []


def test_search_sees_what_another_window_saves(tmp_path):
    one, other = Bestiary(tmp_path / "own.db"), Bestiary(tmp_path / "own.db")
    assert one.search("bx", "gullet", 5) == []
    other.own.change([Monster("Gullet", 3, "bx")])
    assert [listing.name for listing in one.search("bx", "gullet", 5)] == ["Gullet"]


def test_a_damaged_library_is_explained(tmp_path):
    (tmp_path / "own.db").write_text("This is no database, whatever its name says.")
    with pytest.raises(TrackerError, match="library of monsters is damaged"):
        Bestiary(tmp_path / "own.db").find("5e", "mudling")
