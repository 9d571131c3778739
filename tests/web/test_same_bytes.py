"""Tables that differ only in secrets send the same bytes."""

import random

import pytest
from msgspec import json

from tests.commands.test_secrets import OPEN, SECRET, attempt, settle
from tests.support.table import Table
from tracker.session.offers import offers_to
from tracker.views.players import heard_in, players_view
from tracker.web import frames

SAVES = ["cond {pc} poisoned save=con:{dc}", "cond {pc} concentrating", "dmg {pc} 3"]
SECRET_SAVES = ["cond {pc} hexed saves=dis secret", "cond {pc} hexed saves=-d4 secret"]


def sent(table):
    state, heard = table.state, heard_in(table.store.announcements(60))
    return [
        json.encode(frames.frame(players_view(state, seat=id), heard, offers))
        for id, offers in ((None, []), (1, offers_to(state, 1)), (2, offers_to(state, 2)))
    ]


@pytest.mark.parametrize("seed", range(12))
def test_secrets_change_no_byte(seed):
    chance = random.Random(seed)
    plain, secretive = tables = Table(seed=seed), Table(seed=seed + 1)
    for table in tables:
        table.run("place safe", "add Ana pc hp=200 hd=9d8", "add Bo pc hp=200", "ability Bo Luck 3")
        table.run("add ogre hp=1000", "set Ogre name=Brute alias=Shape", "add Mook hp=1000")
        table.run("dmg foes 100")

    def filled(line):
        pc, foe = chance.choice(["Ana", "Bo"]), chance.choice(["Brute", "Mook"])
        any, score = chance.choice([pc, foe]), chance.randint(1, 9)
        return line.format(pc=pc, foe=foe, any=any, score=score, dc="{dc}")

    for _ in range(40):
        line = filled(chance.choice(OPEN + SAVES))
        if line.startswith("heal") and plain[line.split()[1]].hp > 700:
            continue  # At full health, one point is the difference between two words.
        scores = [f"init {name} {n}" for n, name in enumerate(["Ana", "Brute", "Bo", "Mook"], 3)]
        for step in [*scores, line] if line == "fight" and not plain.state.combat else [line]:
            for dc, table in enumerate(tables, 11):
                attempt(table, step.format(dc=dc))
                settle(table)
        assert sent(secretive) == sent(plain), line
        secret = filled(chance.choice(SECRET + SECRET_SAVES))
        attempt(secretive, secret)
        assert sent(secretive) == sent(plain), secret
        settle(secretive)
