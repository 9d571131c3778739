import pytest

from tests.support.keys import Gm


@pytest.fixture
def gm():
    """Rollo is A, Svara B, the ogre C and the goblins D to F. Rollo is up."""
    return Gm().run(
        "add Rollo pc hp=65 ac=17 hd=6d12 con=16 init=20",
        "add Svara pc hp=51 ac=15 hd=4d10 con=14 init=18",
        "add ogre init=12 resist=fire",
        "add goblin x3 hp=30 init=9",
        "place safe",
        "fight",
    )


@pytest.fixture
def camp(gm):
    """The same two, hurt, after the fight."""
    return gm.run("dmg party 40", "remove foes", "end")
