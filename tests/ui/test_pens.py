import pyte
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.ui.toolkit.pens import pen_of, written

CODES = ["", "1", "7", "1;4;31", "38;5;1;48;5;7", "1;38;2;1;4;7;48;2;9;9;9", "38;5;3;48;5;7", "92"]
PAINTED = st.lists(
    st.tuples(st.sampled_from(CODES), st.sampled_from(["a", " ", "b c"])), max_size=8
)


def seen(output):
    """A space shows no ink or weight, unless it is reversed or underlined."""
    screen = pyte.Screen(40, 1)
    pyte.Stream(screen).feed(output + "z")
    cells = (screen.buffer[0][x] for x in range(40))
    return [c.bg if c.data == " " and not (c.reverse or c.underscore) else c for c in cells]


@settings(derandomize=True, max_examples=300)
@given(PAINTED)
def test_the_short_form_looks_like_the_long_one(painted):
    each = [f"\x1b[{codes}m{text}\x1b[0m" for codes, text in painted]
    strokes = [("", pen_of(long), text) for long, (_, text) in zip(each, painted, strict=True)]
    assert seen(written(strokes)) == seen("".join(each))
