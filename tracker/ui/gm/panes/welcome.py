"""What an empty table says."""

from collections.abc import Callable

from tracker.model.campaign import Campaign
from tracker.ui.toolkit.lines import Line, plain, rule


def rows(name: str, state: Campaign, key_of: Callable[[str], str], width: int) -> list[Line]:
    steps = (
        ("party", "enter the party, or import it from a file"),
        ("add", "add monsters, as in 4 goblins"),
        ("this-room", "load an adventure from your notes, or write a room"),
        ("fight", "roll initiative"),
        ("help", "every key and command"),
    )
    return [
        rule(width, name, state.rules.name),
        (),
        plain("Nobody is on the table yet. Press"),
        (),
        *(((f"   {key_of(action):<3}", "key"), (f" {what}", "")) for action, what in steps),
    ]
