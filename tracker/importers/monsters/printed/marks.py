"""The words of one line, without the marks of Markdown or of a PDF's type."""

import re
from itertools import takewhile
from operator import itemgetter

from tracker.importers.reading.record import plain_dashes
from tracker.notation.text import tidy

_NEEDS_PARSER = re.compile(r"[\[`<\\&_]")
_EMPHASIS = re.compile(r"\*(?<![\w*]\*)(\*{0,2})(?!\s)([^*]++)(?<!\s)\1\*(?![\w*])")
# Of emphasis that runs over two lines. The stars of "HD 3*" and "2d6*10" stay.
_STRAY_STARS = re.compile(r"\*\*|(?<![0-9½)])\*")
_PRINT = str.maketrans(
    {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": "", "⏤": "-"}
)
_SMALL_CAPITALS = re.compile(r"\b(?:S tr|D ex|C on|I nt|W is|C ha)(?= [0-9])", re.IGNORECASE)


def words_and_lead(source: str) -> tuple[str, str]:
    """The lead is the bold or italic words with which it starts."""
    if not _NEEDS_PARSER.search(source):
        # Most lines have only simple emphasis, over which the parser takes ten times as long.
        words = _EMPHASIS.sub(itemgetter(2), source)
        if "*" not in words:
            lead = _EMPHASIS.match(source)
            return _plain(words), _plain(lead[2]) if lead else ""
    from tracker.content.markdown import read_text_line

    text = read_text_line(source)
    marked = list(takewhile(lambda span: span.bold or span.italic, text.spans))
    bold = list(takewhile(lambda span: span.bold, marked))
    leading = "".join(span.text for span in bold or marked[:1])
    return _plain(_STRAY_STARS.sub("", str(text))), _plain(leading)


def _plain(text: str) -> str:
    if not text.isascii():
        text = plain_dashes(text.translate(_PRINT)).replace(" · ", " | ")
    if text[1:2] == " ":
        text = _SMALL_CAPITALS.sub(lambda word: word[0].replace(" ", ""), text)
    if "--" in text:
        text = re.sub(r"--(?=[0-9])", "-", text)
    return tidy(text.replace("::", " "))
