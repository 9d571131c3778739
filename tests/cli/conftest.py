import subprocess
import sys

import pytest


@pytest.fixture
def tracker(tmp_path):
    """Runs the real program, checks its exit status, and gives what it printed."""

    def run(*arguments, status=0, stdin="", warning="", **options):
        done = subprocess.run(
            [sys.executable, "-m", "tracker", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            check=False,
            **options,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        assert warning in done.stderr
        assert bool(done.stderr) == bool(status or warning) or not done.stdout
        return done.stderr if status else done.stdout

    return run
