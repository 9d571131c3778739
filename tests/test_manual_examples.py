"""A block fenced as `tracker RULES` is a transcript: commands after `> `, and what they print.

RULES may name a TOML block of the same page, which begins with that file's name as a comment.
"""

import re
from pathlib import Path

import pytest

from tests.support.table import Table

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```tracker (\S+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXAMPLES = [
    pytest.param(page, *block, id=f"{page.stem}-{number}")
    for page in sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
    for number, block in enumerate(BLOCK.findall(page.read_text("utf-8")), 1)
]


def saved_from(page, name, folder):
    """The page's rule file of this name, as a GM would copy it."""
    block = rf"^```toml\n(# {re.escape(name)}\n.*?)^```"
    (text,) = re.findall(block, page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    (folder / name).write_text(text, "utf-8")
    return folder / name


@pytest.mark.parametrize(("page", "rules", "transcript"), EXAMPLES)
def test_an_example_prints_what_the_manual_says(page, rules, transcript, tmp_path):
    table = Table(saved_from(page, rules, tmp_path) if rules.endswith(".toml") else rules)
    steps = re.split(r"^> ", transcript, flags=re.MULTILINE)[1:]
    assert steps
    for step in steps:
        command, *expected = step.strip().splitlines()
        printed = table.run(command).splitlines()
        # The manual may leave lines out, but what it shows is printed, in that order.
        assert [line for line in printed if line in expected] == expected, printed
