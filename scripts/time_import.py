"""Time importing and searching a large library, made by repeating a JSON list of monsters."""

import argparse
import json
import tempfile
from itertools import cycle
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import Any

from tracker.content.monsters.bestiary import Bestiary
from tracker.importers.files import read_files
from tracker.notation.saves import FULL_NAMES

QUERIES = ("adult red dragon", "gobiln", "ard", "cr:1-3 type:undead sk", "zzzzzz", "wolf 12")


def milliseconds_to_search(bestiary: Bestiary, query: str) -> float:
    start = perf_counter()
    bestiary.search("5e", query, 20)
    return 1000 * (perf_counter() - start)


def note(monster: dict[str, Any], name: str) -> str:
    """As the Fantasy Statblocks plugin has it."""
    lines = [
        f"name: {name}",
        *(f"{key}: {monster[key]}" for key in ("size", "type", "alignment", "hit_dice")),
        f"ac: {monster['armor_class'][0]['value']}",
        f"hp: {monster['hit_points']}",
        f"cr: {monster['challenge_rating']}",
        f"stats: {[monster[ability] for ability in FULL_NAMES]}",
    ]
    for key, own in (("traits", "special_abilities"), ("actions", "actions")):
        lines.append(f"{key}:")
        for entry in monster.get(own, ()):
            lines += [f"  - name: {entry['name']}", f"    desc: {json.dumps(entry['desc'])}"]
    return "\n".join([f"# {name}", "```statblock", *lines, "```", ""])


def time_vault(monsters: list[dict[str, Any]], count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        vault, bestiary = Path(folder, "vault"), Bestiary(Path(folder, "library.db"))
        vault.mkdir()
        for number, monster in zip(range(count), cycle(monsters)):
            (vault / f"{number}.md").write_text(note(monster, f"{monster['name']} {number}"))
        start, used = perf_counter(), process_time()
        found = read_files([vault], bestiary, "5e").monsters
        bestiary.own.change(found)
        print(
            f"Read and saved {len(found):,} notes in {perf_counter() - start:.2f} s, "
            f"with {process_time() - used:.2f} s of CPU time."
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("srd_file", type=Path)
    parser.add_argument("--monsters", type=int, default=5000)
    arguments = parser.parse_args()
    time_vault(json.loads(arguments.srd_file.read_bytes()), arguments.monsters)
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
