"""Looked-up text is read by people, so none of the packs' notation may show in it."""

import re

import pytest

from tests.support.table import Table
from tracker.views import lookups

NOTATION = re.compile(r"[{}_]|\b(self|other):\w|\b(min|max)\(|\((DC|modifier)\)|\b[a-z]+\*[a-z0-9]")


@pytest.mark.parametrize("rules", ["5e", "5e-2024", "pf1", "bx"])
def test_no_page_shows_notation(rules):
    table = Table(rules)
    topics = lookups.topics(table.state.rules, table.session.library.bestiary)
    lines = [f"{topic.name}: {line}" for topic in topics for line in topic.lines()]
    assert len(lines) > 1000
    assert [line for line in lines if NOTATION.search(line)] == []


@pytest.mark.parametrize(
    ("rules", "name", "words"),
    [
        ("5e", "fireball", "8d6 fire, Dex save for half"),
        ("5e", "sacred flame", "Dex save or 1d8 radiant"),
        ("5e", "ghoul", "2d4+2 slashing, DC 10 Con or paralyzed for 1m"),
        ("pf1", "fireball", "1d6/level (max 10d6) fire"),
        ("pf1", "steady", "no trip succeeds"),
        ("bx", "red dragon", "fire equal to its HP"),
    ],
)
def test_a_save_says_what_hangs_on_it_and_a_formula_what_it_means(rules, name, words):
    assert words in Table(rules).run(f'lookup "{name}"')
