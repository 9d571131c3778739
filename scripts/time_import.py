"""Time importing and searching a large library, made by repeating a JSON list of monsters."""

import argparse
import json
import tempfile
from itertools import cycle
from pathlib import Path
from statistics import median
from time import perf_counter

from tracker.content.monsters.bestiary import Bestiary
from tracker.importers.files import read_files

QUERIES = ("adult red dragon", "gobiln", "ard", "cr:1-3 type:undead sk", "zzzzzz", "wolf 12")


def milliseconds_to_search(bestiary: Bestiary, query: str) -> float:
    start = perf_counter()
    bestiary.search("5e", query, 20)
    return 1000 * (perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("srd_file", type=Path)
    parser.add_argument("--monsters", type=int, default=5000)
    arguments = parser.parse_args()
    numbered = zip(range(arguments.monsters), cycle(json.loads(arguments.srd_file.read_bytes())))
    with tempfile.TemporaryDirectory() as folder:
        path, bestiary = Path(folder, "many.json"), Bestiary(Path(folder, "library.db"))
        path.write_text(json.dumps([one | {"name": f"{one['name']} {n}"} for n, one in numbered]))
        start = perf_counter()
        monsters = read_files([path], bestiary, "5e").monsters
        added, _ = bestiary.count_new(monsters)
        bestiary.own.change(monsters)
        print(f"Read and saved {added:,} monsters in {perf_counter() - start:.2f} s.")
        print(
            f"First search, which builds the index: {milliseconds_to_search(bestiary, ''):.0f} ms."
        )
        typed = [query[: at + 1] for query in QUERIES for at in range(len(query))]
        times = [milliseconds_to_search(bestiary, letters) for letters in typed]
        print(f"Each letter: median {median(times):.1f} ms, slowest {max(times):.1f} ms.")


if __name__ == "__main__":
    main()
