import pytest

from tests.support.table import Table
from tracker.session.session import Session
from tracker.storage import campaigns

CRYPT = (
    "add Ana pc hp=20 ac=14 hd=3d8 init=15",
    "add Lurker hp=83 hidden init=12",
    "add Bo pc hp=18 init=10",
    "add Orc hp=37 ac=13 init=5",
    "ability Ana Rage 2",
    "timer Doom 1h",
    "note Grimbold is a spy",
    "fight",
)


@pytest.fixture
def crypt():
    """A fight on disk, as the GM called mira has it open."""
    table = Table()
    with campaigns.create("Crypt", table.state) as table.store:
        table.session = Session(table.store, "mira")
        table.run(*CRYPT)
        yield table
