"""A server that the app has started. In a process of its own, it never slows a key."""

import atexit
import subprocess
import sys

from msgspec import DecodeError, json

from tracker.errors import TrackerError

_STOP_SECONDS = 3


class Background:
    """It ends when its input does, so it goes with the app even if the app is killed."""

    def __init__(self, campaign: str, lan: bool) -> None:
        self.lan = lan
        program = [sys.executable, "-P", "-X", "utf8", "-m", "tracker"]
        call = [*program, "serve", f"--campaign={campaign}", "--json", "--until-input-ends"]
        self._process = subprocess.Popen(
            [*call, "--lan"] if lan else call,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        atexit.register(self.stop)
        assert self._process.stdout
        first = self._process.stdout.readline()
        try:
            self.address: str = json.decode(first)["watch"].rsplit("/", 2)[0]
        except (DecodeError, UnicodeDecodeError):
            self.stop()
            cause = first.decode(errors="replace").strip()
            raise TrackerError(cause or "The players' page could not be served.") from None

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        atexit.unregister(self.stop)
        try:
            self._process.communicate(timeout=_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.communicate()


running: dict[str, Background] = {}  # By campaign.


def serve(campaign: str, lan: bool | None = None) -> Background:
    """With no word on `lan`, one that is running stays as it is, and a new one is on loopback."""
    server = running.get(campaign)
    if not server or not server.is_running or lan not in (None, server.lan):
        stop(campaign)
        server = running[campaign] = Background(campaign, bool(lan))
    return server


def stop(campaign: str) -> None:
    if server := running.pop(campaign, None):
        server.stop()
