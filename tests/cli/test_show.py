import json

from rich.cells import cell_len


def test_json_has_the_promised_keys(tracker):
    tracker("new", "t", "--rules", "bruises-wounds")
    tracker("do", "place safe", "add Orc hp=9 init=3", "add Svara pc hp=51 ac=15 init=17 hd=4d12")
    tracker("do", "supply kit 10", "turn 2", "fight", "dmg Svara 10", "cond Svara poisoned")
    table = json.loads(tracker("show", "--json"))
    svara, orc = table["creatures"]
    assert (
        table.items()
        >= {
            "clock": {"elapsed": 1200, "day": 1, "time": "08:20", "turn": 2},
            "combat": {"round": 1, "active": "Svara"},
            "supplies": {"kit": 10},
            "rest": None,
            "pending": None,
        }.items()
    )
    assert (
        svara.items()
        >= {
            "name": "Svara",
            "pc": True,
            "ac": 15,
            "initiative": 17,
            "status": "up",
            "hp": 41,
            "max_hp": 51,
            "temp_hp": 0,
            "bloodied": False,
            "exhaustion": 0,
            "pools": {"bruises": {"hp": 15, "max": 25}, "wounds": {"hp": 26, "max": 26}},
            "hit_dice": {"d12": {"left": 4, "max": 4}},
            "death_saves": {"successes": 0, "failures": 0},
        }.items()
    )
    assert ([one["name"] for one in svara["conditions"]], orc["pools"]) == (["poisoned"], {})


def test_any_name_is_shown_as_text_with_the_columns_aligned(tracker):
    names = ["Orc [/] x", "D'Arcy", "Zoë", "龍", "🐉", "มังกร", "नाग", "कुबेर"]
    tracker("new", "t")
    tracker("do", *(f'add "{name}" hp=9' for name in names), "add Be\x07ll\x1b\x9b hp=9")
    rows = tracker("show").splitlines()[1:]
    assert [row.removesuffix("9/9").strip() for row in rows] == [*names, "Bell"]
    assert len({cell_len(row) for row in rows}) == 1


def test_the_gm_sees_what_is_waiting_and_the_players_do_not(tracker):
    tracker("new", "t")
    setting = ("add Ana pc hp=20 init=9", "add ogre init=5", "add wolf hidden init=1", "fight")
    tracker("do", *setting, "dmg ogre 28", "attack ogre Ana rolled=15,1,1")
    table = tracker("show")
    assert all(text in table for text in ("31/59", "Wolf", "To apply: 6 to Ana."))
    assert tracker("show", "--players").splitlines()[1:] == ["> Ana  20/20", "  Ogre hurt"]
    seen = json.loads(tracker("show", "--players", "--json"))["creatures"]
    assert [(one["name"], one.get("hp")) for one in seen] == [("Ana", 20), ("Ogre", None)]
