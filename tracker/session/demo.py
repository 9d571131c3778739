"""A short adventure, with the party in the middle of its first fight, to try the keys on."""

from pathlib import Path

from tracker.commands.words import quote
from tracker.content.new_campaign import new_campaign
from tracker.session.session import Session
from tracker.storage import campaigns

ADVENTURE = Path(__file__).with_name("Saltmill.md")
SCRIPT = f"""\
clock 14:00
add Rollo pc hp=65 ac=17 class=barbarian level=6 str=18 dex=13 con=16 init=19
add Svara pc hp=51 ac=18 class=fighter level=6 str=16 dex=12 con=14 init=17
add Wren pc hp=32 ac=12 class=wizard level=6 dex=14 con=12 int=18 init=9
add Odo pc hp=45 ac=16 class=cleric level=6 con=14 wis=17 init=6
action Rollo Greataxe dmg="1d12+4 slashing" attacks=2
action Svara Longsword dmg="1d8+3 slashing" attacks=2
set party xp=22400
light torch
turn 2 rolled=4,5
load {quote(str(ADVENTURE))}
room 1
deploy
set Ogre init=14
set g1-4 init=12
fight
use Rollo Rage
dmg Ogre 21 slashing
next
dmg g1 9 slashing
next
dmg Rollo 68 bludgeoning
cond g3 prone
cond Rollo,Svara blessed 1m by=Odo
"""


def demo_session(who: str, seed: int | None = None) -> Session:
    session = Session(campaigns.throwaway(new_campaign("vf5e", seed)), who)
    for line in SCRIPT.splitlines():
        session.run(line)
    return session
