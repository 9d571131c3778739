"""Playing a share of a job, in this process or as one of its own."""

import gc
import signal
import sys
from collections.abc import Iterator

import msgspec

from tracker.simulation import lab, odds
from tracker.simulation.jobs import Expedition, Fought, Job
from tracker.simulation.tactics import Tactics

Result = Fought | Expedition


def results(job: Job, first: int = 0, step: int = 1) -> Iterator[list[Result]]:
    """Every `step`th go. One of the lab's has a result for each rule set."""
    tactics = [Tactics(*each, job.assumptions) for each in zip(job.tables, job.kits, strict=True)]
    for number in range(first, job.count, step):
        if job.days:
            yield [lab.run_one(job, index, each, number) for index, each in enumerate(tactics)]
        else:
            yield [odds.play_one(job, tactics[0], number)]


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.freeze()
    gc.set_threshold(50_000)  # Frozen values make next to no cycles.
    job, first, step = msgspec.json.decode(sys.stdin.buffer.read(), type=tuple[Job, int, int])
    for found in results(job, first, step):
        sys.stdout.buffer.write(msgspec.json.encode(found) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
