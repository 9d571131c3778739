"""Write a pack's monsters or spells in their usual form: a file for each initial, in order of name.

python -m scripts.format_pack 5e monsters
"""

import argparse
from itertools import groupby

from tracker.content.library import built_in, entry_toml, printing
from tracker.model.entries import SHELVES
from tracker.notation.text import fold
from tracker.notation.values import GAMES
from tracker.packs.game_packs import PACKS


def files(entries):
    """The text of each file, by its name."""
    in_order = sorted(entries, key=lambda entry: fold(entry.name))
    return {
        f"{initial}.toml": "\n\n".join(map(printing.in_a_list, group)) + "\n"
        for initial, group in groupby(in_order, key=lambda entry: fold(entry.name)[0])
    }


def write(game, shelf, entries):
    for name, text in files(entries).items():
        (PACKS / game / shelf / name).write_text(text, "utf-8", newline="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("shelf", choices=SHELVES)
    arguments = parser.parse_args()
    paths = built_in.sources(arguments.game, arguments.shelf)
    entries = [entry for path in paths for entry in entry_toml.read_pack_file(path, arguments.game)]
    texts = files(entries)
    write(arguments.game, arguments.shelf, entries)
    for path in paths:
        if path.name not in texts:
            path.unlink()


if __name__ == "__main__":
    main()
