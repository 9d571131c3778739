import pytest
from markdown_it import MarkdownIt

from tracker.cli.reports import journal_lines


def test_the_journal_is_by_day_and_time_with_the_secrets_left_out_for_players(tracker):
    tracker("new", "Keep")
    play = ["add Ana pc hp=9", "note the idol is a fake", "turn rolled=6", "turn rolled=6"]
    tracker("do", *play, "say The gate falls.", "place safe", "rest 1d", "dmg Ana 1", "undo")
    tracker("do", "light torch")
    public = [
        "# Keep",
        "## Day 1",
        "- 08:00 Ana joins.",
        "- 08:00 Exploring for 1 turn (×2).",
        "- 08:20 *The gate falls.*",
        "- 08:20 Resting for 1d.",
        "## Day 2",
        "- 08:20 Lit: torch, for 1h.",
    ]
    assert list(filter(None, tracker("log", "--players").splitlines())) == public
    whole = tracker("log").splitlines()
    assert {"- 08:00 *the idol is a fake*", "- 08:20 2 checks, nothing."} <= set(whole)
    assert not any("damage" in line for line in whole)


def test_a_folded_stretch_keeps_time_in_order_and_ends_at_a_hit(table):
    misses = ",".join("6" * 3)
    table.run("place wilderness", f"pass 15h rolled={misses}", "pass 30m", "pass 2h rolled=1")
    lines = [line for line in journal_lines(table.store, False)[5:] if line]
    assert [line[:26] for line in lines[:6]] == [
        "- 08:00 15h of light activ",
        "- 20:00 3 checks, nothing.",
        "- 23:00 30m of light activ",
        "- 23:30 2h of light activi",
        "## Day 2",
        "- 00:00 Encounter check, 1",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Orc [/] x",
        "*bold* _it_ `code` ~~gone~~",
        "![a](b) [c](d) <b>e</b> &amp; <http://example.invalid>",
        "# 1. > | back\\",
    ],
)
def test_names_and_notes_stay_text(table, text):
    table.run(f'add "{text}" pc hp=9', f"say {text}", f'calendar weekdays="{text}"')
    tokens = MarkdownIt().enable("strikethrough").parse("\n".join(journal_lines(table.store, True)))
    _, day, arrival, note, _ = (
        [part.content or part.tag for part in one.children if part.content or part.tag]
        for one in tokens
        if one.children
    )
    assert day == [f"Day 1 {text}"]
    assert arrival == [f"08:00 {text} joins."]
    assert note == ["08:00 ", "em", text, "em"]
