"""The main screens, each reached by keys from the demo, for snapshots and pictures."""

import time
from uuid import uuid4

from tests.support.keys import keys_of
from tracker.session.demo import demo_session
from tracker.session.session import Session
from tracker.storage import campaigns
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
    "caster": ":add mage init=13⏎nBxfi",
    "spells": "Cbfi",
    "look-up": "{ctrl+p}paral",
    "given-away": ":add wolf hidden⏎:attack wolf Svara rolled=1⏎",
    "rooms": f"{AFTER_THE_FIGHT}'",
    "room": f"{AFTER_THE_FIGHT}'2⏎",
    "recap": f"{AFTER_THE_FIGHT}&",
    "seat": ":say The gate falls shut.⏎",
}
# These start processes, so they have pictures but no snapshots.
LIVE_SCENES = {"odds": "%", "links": "@"}
SIZES = ((60, 20), (80, 24), (200, 60))


def scene(name, theme="dark"):
    """Whoever asks for a live one closes it."""
    session, settings = demo_session("gm", seed=7), Settings(theme=theme, ascii=False)
    if name == "links":  # Only a saved campaign is served.
        session = Session(campaigns.create(f"scene-{uuid4().hex[:8]}", session.state), "gm")
    controller = GmScreen(session, settings)
    for key in keys_of((SCENES | LIVE_SCENES)[name]):
        controller.press(key)
    while controller.is_busy:
        time.sleep(0.05)
        controller.poll()
    assert not controller.failed, controller.message
    if name == "seat":
        return PlayerScreen(Session(session.store, "Rollo's player", seat=1), settings)
    return controller
