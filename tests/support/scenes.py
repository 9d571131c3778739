"""The main screens, each reached by keys from the demo, for snapshots and pictures."""

from tests.support.keys import keys_of
from tracker.session.demo import demo_session
from tracker.session.session import Session
from tracker.ui.gm.screen import GmScreen
from tracker.ui.player.screen import PlayerScreen
from tracker.ui.toolkit.settings import Settings

AFTER_THE_FIGHT = ":dmg foes 99⏎e"
SCENES = {
    "fight": "EGH28fi/HI",
    "dying": "D60⏎nnnnn",
    "attack": "Ax",
    "add": "a2dire",
    "rest": f"{AFTER_THE_FIGHT}r{{down}}",
    "encounter": f"{AFTER_THE_FIGHT}:rest long rolled=2,3,1⏎",
    "hit-dice": f"{AFTER_THE_FIGHT}:place safe⏎rsA",
    "help": "?",
    "journal": "g",
    "seat": ":say The gate falls shut.⏎",
}
SIZES = ((60, 20), (80, 24), (200, 60))


def scene(name, theme="dark"):
    session, settings = demo_session("gm", seed=7), Settings(theme=theme, ascii=False)
    controller = GmScreen(session, settings)
    for key in keys_of(SCENES[name]):
        controller.press(key)
    assert not controller.failed, controller.message
    if name == "seat":
        return PlayerScreen(Session(session.store, "Rollo's player", seat=1), settings)
    return controller
