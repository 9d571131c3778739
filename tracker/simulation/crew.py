"""Processes that share a job, so that it uses every core and holds no screen up."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Self

import msgspec

from tracker import system
from tracker.errors import TrackerError
from tracker.simulation import worker
from tracker.simulation.jobs import Job
from tracker.simulation.worker import Result

_LINE = msgspec.json.Decoder(list[Result])
_WORTH_A_PROCESS = 100  # Fights. For fewer, starting one takes longer than playing them.


class Crew:
    """It plays the goes from `first` up to `step`, and each `step`th after those."""

    def __init__(self, job: Job, first: int = 0, step: int = 1, politely: bool = False) -> None:
        self._lines: list[bytes] = []
        self._results: list[list[Result]] = []
        self._processes = [_started(politely) for _ in range(first, step)]
        self._threads = [
            Thread(target=self._talk, args=(process, (job, place, step)), daemon=True)
            for place, process in enumerate(self._processes, first)
        ]
        for thread in self._threads:
            thread.start()

    def _talk(self, process: "subprocess.Popen[bytes]", share: tuple[Job, int, int]) -> None:
        assert process.stdin and process.stdout
        with suppress(OSError), process:  # It may be stopped at any point.
            process.stdin.write(msgspec.json.encode(share))
            process.stdin.close()
            self._lines += (line for line in process.stdout if line.endswith(b"\n"))

    @property
    def results(self) -> list[list[Result]]:
        """So far."""
        self._results += map(_LINE.decode, self._lines[len(self._results) :])
        return self._results

    @property
    def is_done(self) -> bool:
        return not any(thread.is_alive() for thread in self._threads)

    def wait(self, seconds: float) -> None:
        for thread in self._threads:
            thread.join(seconds / len(self._threads))

    def stop(self) -> None:
        for process in self._processes:
            process.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()


def _started(politely: bool) -> "subprocess.Popen[bytes]":
    # -P keeps a folder called tracker in the working directory from standing in for the package.
    command = [sys.executable, "-P", "-m", worker.__name__]
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    if politely:
        system.lower_priority(process.pid)
    return process


def play(job: Job, processes: int | None, report: Callable[[float], None] | None) -> list[Result]:
    """The whole job, of which this process does a share."""
    size = job.count * max(1, job.days * len(job.tables) * 5)
    processes = processes or min(os.cpu_count() or 1, 8, -(-size // _WORTH_A_PROCESS))
    own: list[list[Result]] = []
    with Crew(job, 1, min(processes, job.count)) as crew:
        shares = worker.results(job, 0, min(processes, job.count))
        while (found := next(shares, None)) or not crew.is_done:
            if found:
                own.append(found)
            else:
                crew.wait(0.05)
            if report:
                report((len(own) + len(crew.results)) / job.count)
        goes = own + crew.results
    if len(goes) < job.count:
        raise TrackerError("A process of the simulation was ended. Try again, or with --jobs 1.")
    return [result for found in goes for result in found]
