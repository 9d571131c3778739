from random import Random

import pytest

from tracker.content.markdown import read_blocks, read_text_line, walk
from tracker.content.spans import Span, spans_of

NOTE = """\
---
tags: [fen]
---
# The Fen
%% a
secret %%
Wet, and
cold.

> [!warning]- Bog
> 1. deep
> 2. deeper

| d4 | Who |
|--|--|
| 1 | [[Goblin|gobs]] | spare |
^who
After.

```statblock
hp: 7
```
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_note_is_blocks_with_their_lines(line_end):
    front, heading, prose, callout, table, after, code = read_blocks(NOTE.replace("\n", line_end))
    assert (front.source, heading.level, heading.line) == ("tags: [fen]\n", 1, 4)
    assert [(text.line, str(text)) for text in prose.lines] == [(7, "Wet, and"), (8, "cold.")]
    assert (callout.label, str(callout)) == ("warning", "Bog")
    items = [one for one in walk([callout]) if one.kind == "item"]
    assert [(item.label, item.line) for item in items] == [("1", 11), ("2", 12)]
    assert [str(cell) for cell in table.rows[1]] == ["1", "gobs", "spare"]
    assert (str(after), after.line) == ("After.", 18)
    assert (code.label, code.source) == ("statblock", "hp: 7\n")


@pytest.mark.parametrize(
    ("source", "span"),
    [
        ("**[[Beasts/Dire Wolf|wolves]]**", Span("wolves", bold=True, link="Dire Wolf")),
        ("[[Beasts#Wolf]]", Span("Wolf", link="Wolf")),
        ("[it](my%20beasts/dire-wolf.md)", Span("it", link="dire wolf")),
        ("`dice: 2d4|avg`", Span("2d4")),
        ("2d6*10 and 1d4*5", Span("2d6*10 and 1d4*5")),
    ],
)
def test_the_marks_in_a_line(source, span):
    assert read_text_line(source).spans == (span,)


def test_plain_bold_reads_as_the_parser_has_it():
    dice = Random(1)
    for _ in range(2000):
        line = "".join(dice.choices(["**", "**", " ", " ", "a", "2", ".", ":", "(", "é"], k=9))
        quick = list(spans_of(line, {}))
        # An empty tag sends it to the parser, and adds no words.
        assert [(s.text.strip(), s.bold) for s in quick if s.text.strip()] == [
            (s.text.strip(), s.bold) for s in spans_of(f"{line} <i>", {}) if s.text.strip()
        ]
