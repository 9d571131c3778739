import asyncio
import threading
from functools import partial

import pytest

from tests.support.table import Table
from tracker.session.session import Session
from tracker.storage import campaigns
from tracker.web import addresses, server, table
from tracker.web.links import Links

CRYPT = (
    "place safe",
    "add Ana pc hp=20 ac=14 hd=3d8 init=15",
    "add Lurker hp=83 hidden init=12",
    "add Bo pc hp=18 hd=2d6 init=10",
    "add Orc hp=37 ac=13 init=5",
    "ability Ana Rage 2",
    "timer Doom 1h",
    "note Grimbold is a spy",
    "fight",
)


@pytest.fixture
def crypt():
    """A fight on disk, as the GM has it open."""
    gm = Table()
    with campaigns.create("Crypt", gm.state) as gm.store:
        gm.session = Session(gm.store, "gm")
        gm.run(*CRYPT)
        yield gm


@pytest.fixture
def site(crypt):
    """Links by title, to the real server in a thread: it starts at once, and limits can be set."""
    ready, stops, links = threading.Event(), [], {}

    async def serve():
        with campaigns.open_campaign("Crypt") as store, Links(store) as own:
            listener = addresses.listen(lan=False, port=0, last=None)
            port = listener.getsockname()[1]
            own.file.remember(address := f"http://127.0.0.1:{port}", port)
            links.update(
                {one.title if one.seat else "watch": one.at(address) for one in own.for_everyone()}
            )
            served = server.Server(table.Table(store, own))
            # A graceful end sleeps for a fifth of a second, and has a test of its own.
            stops.append(partial(asyncio.get_running_loop().call_soon_threadsafe, ended.set))
            serving = asyncio.create_task(served.serve([listener]))
            ready.set()
            await ended.wait()
            serving.cancel()
            for listening in served.servers:
                listening.close()
            for connection in list(served.server_state.connections):
                connection.transport.abort()

    ended = asyncio.Event()
    thread = threading.Thread(target=asyncio.run, args=(serve(),), daemon=True)
    thread.start()
    assert ready.wait(20)
    yield links
    stops[0]()
    thread.join(20)
