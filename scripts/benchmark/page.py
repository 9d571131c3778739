"""From the GM's Enter in the real app to the new number on the last of 20 pages."""

import os
import random
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle, islice
from statistics import median, quantiles
from unittest.mock import patch

from tests.support import pages
from tests.support.terminal import app, shell
from tracker.session.demo import SCRIPT

PAGES, TARGET_MS = 20, 150
_NOTE_CHANGES = """() => {
    window.changes = [];
    const note = () => { changes.push(Date.now()); window.heard?.(); };
    const all = {subtree: true, childList: true, characterData: true};
    new MutationObserver(note).observe(document.getElementById("order"), all);
}"""
_NTH_CHANGE = """n => new Promise(done => {
    window.heard = () => changes.length > n && done(changes[n]);
    heard();
})"""


def _streams(links, stack):
    streams = [stack.enter_context(pages.Stream(link)) for link in links]
    for stream in streams:
        stream.frame()

    def last_arrival(number):
        assert all(stream.frame() for stream in streams)
        return time.time()

    return last_arrival


def _browser_pages(links, stack):
    browser = stack.enter_context(pages.chromium())
    opened = [browser.new_page(viewport={"width": 360, "height": 740}) for _ in links]
    for page, link in zip(opened, links, strict=True):
        page.emulate_media(reduced_motion="reduce")  # Twenty phones do not share one processor.
        page.goto(link)
        page.wait_for_selector("#order li")
        page.evaluate(_NOTE_CHANGES)

    def last_arrival(number):
        time.sleep(0.3)  # Asking at once would take the processor from the pages.
        return max(page.evaluate(_NTH_CHANGE, number) for page in opened) / 1000

    return last_arrival


def row(in_browser=False, changes=60):
    """Prints what is measured, the median and the 95th percentile."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        stack.enter_context(patch.dict(os.environ, TRACKER_HOME=home))
        shell("new", "Page", "--seed", 1)
        shell("do", "-", text=SCRIPT)
        served = stack.enter_context(pages.Served())
        links = list(islice(cycle([served.watch, *served.seats.values()]), PAGES))
        last_arrival = (_browser_pages if in_browser else _streams)(links, stack)
        gm, times = stack.enter_context(app()).expect("? help"), []
        for number in range(changes):
            gm.type(f":{'heal' if number % 2 else 'dmg'} Wren 1")
            gm.settle(0.1 + random.random() / 20)  # Out of step with the server's polling.
            began = time.time()
            gm.type("⏎")
            times.append((last_arrival(number) - began) * 1000)
    what = f"{PAGES} pages in one Chromium" if in_browser else f"{PAGES} pages' connections"
    tail = quantiles(times, n=20)[-1]
    print(f"| a change reaches {what} | {median(times):.0f} ms | {tail:.0f} ms |", flush=True)


def main():
    print(f"\n| Trial | Median | 95th percentile (target {TARGET_MS} ms) |\n| --- | --- | --- |")
    row()
    if pages.find_chromium():
        row(in_browser=True, changes=40)
