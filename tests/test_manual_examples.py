"""A block fenced as `tracker RULES` is a transcript: commands after `> `, and what they print."""

import re
from pathlib import Path

import pytest

from tests.support.table import Table

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```tracker (\S+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXAMPLES = [
    pytest.param(*block, id=f"{page.stem}-{number}")
    for page in sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
    for number, block in enumerate(BLOCK.findall(page.read_text("utf-8")), 1)
]


@pytest.mark.parametrize(("rules", "transcript"), EXAMPLES)
def test_an_example_prints_what_the_manual_says(rules, transcript):
    table = Table(rules)
    steps = re.split(r"^> ", transcript, flags=re.MULTILINE)[1:]
    assert steps
    for step in steps:
        command, *expected = step.strip().splitlines()
        printed = table.run(command).splitlines()
        # The manual may leave lines out, but what it shows is printed, in that order.
        assert [line for line in printed if line in expected] == expected, printed
