"""Writes docs/reference.md from the keys and commands: python -m scripts.make_reference"""

from itertools import groupby
from pathlib import Path

from tracker.commands import registry
from tracker.ui.gm.bindings import BINDINGS
from tracker.ui.gm.keymap import label
from tracker.ui.player.screen import SEAT_KEYS

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
OPENING = """\
# Keys and commands

`python -m scripts.make_reference` writes this page from the lists that the footer, `?` and the
palette also use.

## Keys

A capital letter selects the creature with that tag, and several in a row mark them all. A number
and Enter (`⏎`) is damage to the selection. Esc, `^C` or `^G` cancels; over a slow link use one of
the last two, since a terminal merges Esc with a quick Enter. The action's name is the one for
[settings](settings.md).

| Key | Action | Does | Example |
|---|---|---|---|"""
SEATS = """
In a prompt, Tab completes, and `^A`, `^E`, `^W`, `^U` and `^K` edit as in a shell.

### A player's seat

| Key | Does |
|---|---|"""
COMMANDS = """
## Commands

Type them after `:` in the app, or pass them to `tracker do`. Capitals and small letters are alike.
Quote a name that has a space in it: `"Giant Rat"`.

| Word | Means |
|---|---|
| `TARGETS` | names with commas between, abbreviations (`g2`), ranges (`g1-4`), tags (`@C`), `party`, `foes`, `allies` or `all` |
| `AMOUNT`, `DICE` | `7`, `3d12+9`, `d%`, `4d6kh3`, `2d20kl1`, `(d4+1)*2` |
| `DURATION` | `3r` rounds, `2t` turns, `10m`, `8h`, `2d`, `1w`, `1h30m` |
| `TIME` | `14:30`, `2pm`, `dawn`, `noon`, `dusk`, `midnight` |
| `rolled=6,9,3` | on any command: what the table's dice showed, used first to last |
| `force` | on any command: override a refusal by the rules. After an amount of damage with no type, it is the type |

`add` and `set` take `hp`, `max`, `ac`, `dac` (descending AC), `init`, `bonus`, `level`, `hd`, the
six scores, saves such as `dex-save`, `body`, `body-die`, `resist`, `immune`, `vuln`, `xp`,
`morale`, `alias` (the name that players see), `note` and `side`. `set` also takes `name`,
`hd-left`, `exhaustion`, `drain`, `temp`, `nonlethal`, `failures`, `successes`, and a pool's
current figure, such as `wounds-left`."""


def code(text):
    return f"`{text}`".replace("|", "\\|") if text else ""


def lines():
    yield OPENING
    for one in BINDINGS:
        keys = " ".join(code(label(key)) for key in one.keys)
        yield f"| {keys} | {one.name} | {one.about} | {code(one.example)} |"
    yield SEATS
    yield from (f"| `{key}` | {about} |" for key, (_, about) in SEAT_KEYS.items())
    yield COMMANDS
    for topic, group in groupby(registry.commands(), lambda one: one.topic):
        yield f"\n### {topic}\n\n| Command | Does | Example |\n|---|---|---|"
        for one in group:
            example = code(one.example) if one.usage else ""
            yield f"| {code(f'{one.name} {one.usage}'.strip())} | {one.about} | {example} |"


def page():
    return "\n".join(lines()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
