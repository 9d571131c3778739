import pytest

from tracker.ui.toolkit.lines import fit, halves, width_of


@pytest.mark.parametrize("at", range(13))
def test_a_line_is_cut_to_the_cell_and_loses_no_character(at):
    text = "a龍王e\u0301 😀b"
    left, right = halves(fit((("", ""), (text[:3], "dim"), (text[3:], "")), 14), at)
    assert (width_of(left), width_of(right)) == (at, 14 - at)
    assert "".join(part for part, _ in (*left, *right)).replace(" ", "") == text.replace(" ", "")
