"""Write a varied campaign and its export to tests/fixtures, under the current format's number.

python -m scripts.make_fixtures

Run it when a format is released. The files of a format that has been released never change.
"""

import os
import shutil
import tempfile
from pathlib import Path

from tracker.content.new_campaign import new_campaign
from tracker.session.session import Session
from tracker.storage import campaigns
from tracker.storage.export import export
from tracker.storage.tables import FORMAT

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
EVENING = """\
calendar months=Thaw:30,Bloom:31 year=412
add Rollo pc hp=65 ac=17 con=16 hd=6d12 init=19
add "Zoë D'Arcy" pc hp=32 ac=12 hd=3d10+2d6 resist=fire init=9
add 龍 pc hp=20 init=3
bench 龍
ability Rollo Rage 4
slots Zoë 4 3
watches Rollo - Zoë
table woods "1-3 2d4 goblins; 4-5 an ogre; 6 omen: distant drums"
prepare ambush 4 goblins and an ogre hidden
light torch
timer patrol 9h repeat
supply rations 6
note the idol is a fake
say The gate falls shut.
turn 2 rolled=4,5
add ogre init=14
add goblin x2 init=12 hidden
lair
fight
use Rollo Rage
cond Rollo blessed 1m by=Zoë
cond Ogre burning until=save save=dex:12 dmg=1d6 type=fire
temp Rollo 5
next
attack Ogre Rollo greatclub rolled=15
apply
dmg Zoë 32 slashing
deathsave Zoë force rolled=4
next
heal Zoë 7
dmg foes 99
end
cond Rollo cursed until=long secret
set Rollo exhaustion=1
rest short rolled=4,5
spend Rollo 1
rest long force rolled=2,3,1
dmg Rollo 3
note taken back
undo
undo
"""


def main():
    FIXTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRACKER_HOME"] = home
        with campaigns.create("Barrowmaze", new_campaign("vf5e", 1)) as store:
            session = Session(store, "gm")
            for line in EVENING.splitlines():
                session.run(line)
            assert store.state.rest and store.state.pending, "The evening must end in mid-rest."
            (FIXTURES / f"format-{FORMAT}.json").write_bytes(export(store) + b"\n")
        shutil.copyfile(store.database.path, FIXTURES / f"format-{FORMAT}.db")


if __name__ == "__main__":
    main()
