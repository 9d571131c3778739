"""A rule file's name for an effect is refused where it is one slip from a defined one."""

import pytest

from tracker.content import rulesets
from tracker.errors import TrackerError
from tracker.notation.names import one_slip_apart


def loaded(tmp_path, text):
    path = tmp_path / "own.toml"
    path.write_text(f'base = "5e"\n[effects.curse]\n{text}')
    return rulesets.load(str(path))


def on_a_hit(step):
    return f'triggers = [{{ on = "hit", do = [{step}] }}]'


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (on_a_hit('{ give = "posioned" }'), "do[1].give"),
        (on_a_hit('{ end = "Poisond" }'), "do[1].end"),
        (on_a_hit('{ give = "rash", part-of = "poisonned" }'), "do[1].part-of"),
        (on_a_hit('{ test = "d6 > 3", failed = [{ give = "poisonet" }] }'), "failed[1].give"),
        ('ended-by = ["posioned"]', "curse.ended-by[1]"),
        ('immune-to = ["charmed", "posioned"]', "curse.immune-to[2]"),
    ],
)
def test_a_slip_is_refused_with_its_key_and_the_name_meant(tmp_path, text, key):
    with pytest.raises(TrackerError) as caught:
        loaded(tmp_path, text)
    assert key in str(caught.value) and 'Did you mean "poisoned"?' in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        on_a_hit('{ give = "cracked ribs" }, { end = "cracked ribs" }'),
        on_a_hit('{ give = "drone", effect = { about = "Hums." } }, { end = "drone" }'),
        on_a_hit('{ give = "drone" }') + '\n[effects.drone]\nabout = "Hums."',
    ],
)
def test_a_name_of_the_gms_own_is_kept(tmp_path, text):
    assert loaded(tmp_path, text).effects["curse"].triggers[0].do[0].give


@pytest.mark.parametrize(
    ("word", "is_a_slip"),
    [
        *(("prnoe", True), ("pron", True), ("pronne", True), ("prine", True), ("rpone", True)),
        *(("prone", False), ("porno", False), ("pro", False), ("", False), ("pnore", False)),
    ],
)
def test_one_slip_is_a_letter_added_lost_changed_or_swapped(word, is_a_slip):
    assert one_slip_apart(word, "prone") == one_slip_apart("prone", word) == is_a_slip
