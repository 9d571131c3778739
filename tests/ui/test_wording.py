"""Looked-up text is read by people, so none of the packs' notation may show in it."""

import re

import pytest

from tests.support.table import Table
from tracker.views import lookups
from tracker.views.phrases.formulas import in_words

NOTATION = re.compile(r"[{}_]|\b(self|other):\w|\b(min|max)\(|\((DC|modifier)\)|\b[a-z]+\*[a-z0-9]")
GIBBERISH = re.compile(
    r"\(\([a-z(]|to the other\b|\b\w+:[0-9]|\([0-9]+d[0-9]+\)[rmh]|[:,] [.,]|3650d"
)


@pytest.mark.parametrize("rules", ["5e", "5e-2024", "pf1", "bx"])
def test_no_page_shows_notation(rules):
    table = Table(rules)
    topics = lookups.topics(table.state.rules, table.session.library.bestiary)
    lines = [f"{topic.name}: {line}" for topic in topics for line in topic.lines()]
    assert len(lines) > 1000
    assert [line for line in lines if NOTATION.search(line) or GIBBERISH.search(line)] == []


@pytest.mark.parametrize(
    ("rules", "name", "words"),
    [
        ("5e", "fireball", "8d6 fire, Dex save for half"),
        ("5e", "sacred flame", "Dex save or 1d8 radiant"),
        ("5e", "ghoul", "2d4+2 slashing, DC 10 Con or paralyzed for 1m"),
        ("pf1", "fireball", "1d6/level (max 10d6) fire"),
        ("pf1", "steady", "no trip succeeds"),
        ("pf1", "harm", "Will save for half damage: 10/level (max 150) negative but never"),
        ("pf1", "cure light wounds", "if undead, instead: as much positive, Will save for half"),
        ("pf1", "slay living", "12d6+caster level damage (saved: 3d6+caster level damage)"),
        ("pf1", "sunbeam", "if undead or ooze: 1d6/level (max 20d6) damage"),
        ("pf1", "cause fear", "at 5 HD or less: Will save or frightened for 1d4 rounds"),
        ("pf1", "sleep", "4 HD in all, weakest first, Will save or asleep"),
        ("pf1", "bane", "Will save (failed: if bless: ends bless; otherwise affected"),
        ("pf1", "barkskin", "Touch, lasts 10m/level."),
        ("pf1", "protection from arrows", "(ranged only), up to 10/level (max 100) in all"),
        ("pf1", "ankheg", "grappled, as is the attacker"),
        ("pf1", "lamia", "Wis -1d4 for good"),
        ("pf1", "wight", "the attacker gains 5 temporary HP for 1h"),
        ("5e", "feeblemind", "4d6 psychic, Int save or affected"),
        ("5e", "divine word", "at 30 HP or less: blinded, deafened and stunned for 1h"),
        ("5e", "vampiric touch", "the caster heals half as much"),
        ("bx", "caecilia", "on a natural 19 or more: swallowed"),
        ("bx", "red dragon", "fire equal to its HP"),
    ],
)
def test_a_save_says_what_hangs_on_it_and_a_formula_what_it_means(rules, name, words):
    assert words in Table(rules).run(f'lookup "{name}"')


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{max(1,min(10,caster_level/2))}d6", "1d6 per 2 levels (max 10d6)"),
        ("{min(5,(caster_level+1)/2)} hits", "1 hit per 2 levels (rounded up, max 5)"),
        ("{min(3,(caster_level+5)/4)} rays", "1 ray (2 from caster level 3, 3 from 7)"),
        ("1d8+{min(10,caster_level)} temporary HP", "1d8+1/level (max 10) temporary HP"),
        ("{4+caster_level} 10-ft. cubes", "four 10-ft. cubes + 1/level"),
        ("Up to {caster_level} lb. Not iron.", "Up to 1 lb./level. Not iron."),
        ("DC {15+caster_level}", "DC 15+caster level"),
        ("{see page 3}", "{see page 3}"),
    ],
)
def test_a_formula_reads_as_a_book_would_put_it(text, words):
    assert in_words(text) == words
