"""What an empty table says."""

from tracker.rules.campaign import Campaign
from tracker.ui.keymap import Keymap
from tracker.ui.lines import Line, plain, rule


def rows(name: str, state: Campaign, keys: Keymap, width: int) -> list[Line]:
    steps = (
        ("party", "enter the party, or import it from a file"),
        ("add", "add monsters, as in 4 goblins"),
        ("fight", "roll initiative"),
        ("help", "every key and command"),
    )
    return [
        rule(width, name, state.rules.name),
        (),
        plain("Nobody is on the table yet. Press"),
        (),
        *(((f"   {keys.label(action):<3}", "key"), (f" {what}", "")) for action, what in steps),
    ]
