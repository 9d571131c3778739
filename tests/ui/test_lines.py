from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from tracker.ui.toolkit.canvas import changed
from tracker.ui.toolkit.lines import fit

SPANS = st.tuples(st.text("ab  語é", max_size=8), st.sampled_from(["", "dim"]))
LINES = st.lists(SPANS, max_size=6).map(lambda spans: fit(tuple(spans), 24))


def cells(line):
    """A wide character's second cell is None."""
    return [
        cell
        for text, style in line
        for letter in text
        for cell in [(letter, style), None][: cell_len(letter)]
    ]


@settings(derandomize=True, max_examples=500)
@given(LINES, LINES)
def test_painting_the_changes_over_a_line_gives_the_new_one(before, after):
    screen = cells(before)
    for x, run in changed(before, after):
        screen[x : x + len(cells(run))] = cells(run)
    assert screen == cells(after)


def test_a_typed_letter_is_all_that_is_sent():
    before, after = (fit(((" :", "key"), (text, "strong")), 40) for text in ("dm", "dmg"))
    assert changed(before, after) == [(4, (("g", "strong"),))]
