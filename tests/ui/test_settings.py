import pytest

from tests.support.keys import Gm
from tracker.errors import TrackerError
from tracker.storage import paths
from tracker.ui.toolkit import settings, themes


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_keys_can_be_changed_and_the_footer_and_help_follow():
    gm = Gm(keys={"next": ["Space", "f2"], "mark": ","}).run("add orc x2", "fight")
    assert "Space next" in gm.screen
    gm.type("n ")
    assert gm.json["combat"] == {"round": 1, "active": "Orc 2"}
    assert "Space F2" in gm.type("?")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"nxet": "x"}, 'no action "nxet". Did you mean "next"?'),
        ({"next": "u"}, "on both next and undo"),
        ({"next": "ctrl+banana"}, "a terminal cannot send"),
        ({"next": "N"}, "capitals are tags"),
    ],
)
def test_a_bad_key_is_refused_with_its_cause(keys, cause):
    with pytest.raises(TrackerError) as caught:
        Gm(keys=keys)
    assert cause in str(caught.value)


def test_ctrl_z_in_any_letter_case_is_an_action_and_no_longer_suspends():
    assert Gm(keys={"undo": "Ctrl+Z"}).controller.is_bound("ctrl+z")
    assert not Gm().controller.is_bound("ctrl+z")


def test_an_unknown_setting_is_refused():
    write(paths.settings_path(), "them = 'dark'")
    with pytest.raises(TrackerError, match=r"settings.toml.*them.*theme"):
        settings.load()


@pytest.mark.parametrize("old", ["", 'theme = "dark" # mine\n', "# mine\n[keys]\ntheme = 'f3'\n"])
def test_a_theme_is_remembered_and_the_rest_of_the_file_stays(old):
    write(paths.settings_path(), old)
    keys = settings.load().keys
    Gm().type("{ctrl+t}light⏎")
    assert (settings.load().theme, settings.load().keys) == ("light", keys)
    assert ("# mine" in paths.settings_path().read_text()) == bool(old)


def test_a_theme_is_tried_live_and_escape_puts_the_old_one_back():
    gm = Gm(theme="dark")
    gm.type("{ctrl+t}{down}")
    assert gm.controller.palette.theme == themes.load("light")
    gm.type("{escape}")
    assert gm.controller.palette.theme == themes.load("dark")


def test_a_users_theme_works_and_a_broken_one_spoils_only_itself():
    write(paths.themes_dir() / "moss.toml", 'text = "green on black"')
    write(paths.themes_dir() / "oops.toml", 'text = "gren"')
    gm = Gm(theme="moss")
    assert gm.controller.palette.style("").color.name == "green"
    assert 'oops.toml: text is "gren"' in gm.type("{ctrl+t}oops⏎")
    assert gm.controller.theme != "oops"


@pytest.mark.parametrize(
    "text", ['theme = """dark"""\n', "'theme' = '''dark''' # mine\r\n", '[keys]\nnext = "n"']
)
def test_choosing_a_theme_keeps_the_settings_valid(text):
    path = paths.settings_path()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    before = settings.load()
    settings.remember_theme("light")
    assert (settings.load().theme, settings.load().keys) == ("light", before.keys)
