"""Which of a room's quotes reach the players."""

import pytest

from tests.support.adventures import load
from tests.support.table import Table
from tracker.content.passages import passages_in, texts_to_read


def heard(folder, text):
    table = Table("5e")
    load(table, folder, f"## 1. Room\n\n> [!quote]\n> First.\n\n{text}\n")
    table.run("room 1", "aloud")
    (room,) = table.state.rooms.values()
    table.run(*["aloud"] * (len(texts_to_read(passages_in(room.text))) - 1))
    return [entry.public for entry in table.store.entries() if entry.public][1:]


@pytest.mark.parametrize(
    "text",
    [
        "> **Moral:** the floor is false.",
        "> **What is going on**: the floor is false.",
        "> ***Running It.*** The floor is false.",
        "> #### About the floor\n>\n> It is false.",
        "> [!tldr]+ What the cook knows\n> The floor is false.",
        "> [!important]\n> The floor is false.",
        "> [!note] Background\n> The floor is false.",
        "> If the characters look down, the floor is false.",
        "> Do not tell the players that the floor is false.",
        "> Any PC can see that the floor is false.",
    ],
)
def test_a_quote_that_speaks_to_the_gm_is_kept_back(tmp_path, text):
    assert heard(tmp_path, text) == []


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("> A cold hall.\nThe floor is false.", "A cold hall."),
        ("> A cold\nhall.\nThe floor is\nfalse.", "A cold hall."),
        ("> A cold hall.\nThe floor\n> is false.\n>\n> Truly.", "A cold hall."),
        ("> [!note] On entering\n> A cold hall.", "A cold hall."),
        ("> [!info]\n> A cold hall.", "A cold hall."),
        ("> [!info] Read aloud\n> A cold hall.", "A cold hall."),
        ("> **Smell:** wet dog.", "Smell: wet dog."),
        ('> **Cook:** "Out!"', 'Cook: "Out!"'),
        ("> The sign says: keep out.", "The sign says: keep out."),
        ("> ***Black candles** burn here.*", "Black candles burn here."),
    ],
)
def test_a_description_is_read_aloud_and_no_more(tmp_path, text, wanted):
    assert heard(tmp_path, text) == [wanted]
