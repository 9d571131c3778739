"""Hold each built-in pack against its sources, and print the differences that are not settled.

python -m scripts.compare_packs SHARED_FOLDER
python -m scripts.compare_packs --counts

Settle a difference from the book's text. Mend the pack; or, if it is right, copy the line into
settled/GAME.toml under its reason.
"""

import argparse
import sys
from pathlib import Path

from scripts.compare_packs import counts
from scripts.compare_packs.checks import CHECKS


def compare(shared: Path) -> int:
    """How many differences are not settled."""
    unsettled = 0
    for check in CHECKS:
        found, settled = check.differences(shared), check.settled()
        for line in found:
            if line not in settled:
                unsettled += 1
                print(f"{check.game} {check.name}: {line}")
        for line in sorted(settled.difference(found)):
            print(f"No longer a difference: {check.game} {check.name}: {line}", file=sys.stderr)
    return unsettled


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        "python -m scripts.compare_packs",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("shared", nargs="?", type=Path, help="the folder with books/ and samples/")
    parser.add_argument("--counts", action="store_true", help="count mechanics and reminders")
    arguments = parser.parse_args(words)
    if arguments.counts:
        print(counts.table())
        return 0
    if not arguments.shared:
        parser.error("give the folder of the sources, or --counts")
    try:
        unsettled = compare(arguments.shared)
    except OSError as error:
        parser.error(f"cannot read {error.filename}: {error.strerror}")
    print(f"Differences that are not settled: {unsettled}.")
    return 1 if unsettled else 0


if __name__ == "__main__":
    sys.exit(main())
