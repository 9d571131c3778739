"""What differs between Windows and Unix. Whatever only one of them has is imported on use."""

import errno
import io
import os
import re
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

WINDOWS = sys.platform == "win32"
UNLOCKED_SQLITE = "win32-none" if WINDOWS else "unix-none"  # SQLite's name for files without locks.
PATIENCE = 1.0  # Seconds to wait for a virus scanner or an indexer to close a file.
_SHARING_VIOLATION = 32

if sys.platform == "win32":
    ENDING_SIGNALS = (signal.SIGINT, signal.SIGBREAK)
else:
    ENDING_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT)


def prepare_process() -> None:
    if sys.platform != "win32":
        os.umask(0o077)
        # Under nohup a hang-up is ignored, and the screen would spin on a dead line.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


def user_name() -> str:
    """Empty if there is none, as in some containers."""
    if sys.platform == "win32":
        return os.environ.get("USERNAME", "")
    import pwd

    try:
        return pwd.getpwuid(os.getuid()).pw_name
    except KeyError:
        return ""


def has_job_control() -> bool:
    """Whether a shell is there to bring a suspended app back. Under `ssh -t` there is none."""
    if sys.platform == "win32":
        return False
    return os.getsid(0) != os.getpgrp()


@contextmanager
def ticking(tick: Callable[[], None], first: float, every: float) -> Iterator[None]:
    """Break into the block's own work to call `tick`, which may end it by raising."""
    if sys.platform == "win32":
        from _thread import interrupt_main
        from threading import Event, Thread

        def keep_time() -> None:
            delay = first
            while not done.wait(delay):
                interrupt_main(signal.SIGTERM)
                delay = every

        # Windows has no timer's signal, and never sends this one.
        signal.signal(signal.SIGTERM, lambda *_: tick())
        done, timer = Event(), Thread(target=keep_time, daemon=True)
        timer.start()
        try:
            yield
        finally:
            done.set()
            timer.join()
    else:
        signal.signal(signal.SIGALRM, lambda *_: tick())
        signal.setitimer(signal.ITIMER_REAL, first, every)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


def is_terminal(stream: TextIO) -> bool:
    if sys.platform == "win32" and stream.isatty():  # NUL passes for one there.
        from ctypes import byref, windll, wintypes
        from msvcrt import get_osfhandle

        handle = wintypes.HANDLE(get_osfhandle(stream.fileno()))
        return bool(windll.kernel32.GetConsoleMode(handle, byref(wintypes.DWORD())))
    return stream.isatty()


def prepare_stream(stream: io.TextIOWrapper) -> None:
    """Pipes and files get the same bytes everywhere, and not a Windows code page and CRLF."""
    if WINDOWS and not stream.isatty():
        encoding = stream.encoding if os.environ.get("PYTHONIOENCODING") else "utf-8"
        stream.reconfigure(encoding=encoding, newline="\n" if stream.writable() else None)


def is_broken_pipe(error: OSError) -> bool:
    unnamed = WINDOWS and error.errno == errno.EINVAL and error.filename is None
    return unnamed or isinstance(error, BrokenPipeError)


def shell_word(text: str) -> str:
    """The text as one argument, for the user to paste."""
    if not WINDOWS:
        from shlex import quote

        return quote(text)
    if re.fullmatch(r"[\w-]+", text):
        return text
    if not re.search(r'["“”„$`%\\]', text):
        return f'"{text}"'  # Both cmd and PowerShell read this.
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"


def editor() -> str:
    """The shell's words for the user's text editor."""
    return os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if WINDOWS else "vi")


def expanded(path: Path) -> list[Path]:
    """The files that an argument names. A Windows shell leaves ~, * and ? to the program."""
    if not WINDOWS:
        return [path]
    from glob import glob

    name = os.path.expanduser(path)
    return [Path(found) for found in sorted(glob(name.replace("[", "[[]"))) or [name]]


@contextmanager
def _descriptor(path: Path, mode: int = os.O_RDONLY) -> Iterator[int]:
    descriptor = os.open(path, mode)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait for the folder's lock, which a kill gives up too."""
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(folder / ".lock"):  # A folder itself cannot be locked.
            yield
    else:
        import fcntl

        with _descriptor(folder) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield


def sync_file(path: Path) -> None:
    with _descriptor(path, os.O_RDWR if WINDOWS else os.O_RDONLY) as descriptor:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):  # Only this reaches the disk, where the disk has it.
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_name(path: Path) -> None:
    """Put a file's new name on the disk. Windows opens no folder, and saves it with the file."""
    sync_file(path if WINDOWS else path.parent)


def is_in_use(error: Exception) -> bool:
    """Windows neither renames nor deletes a file that any program has open."""
    return getattr(error, "winerror", None) == _SHARING_VIOLATION


def once_free(change: Callable[[], object]) -> None:
    """Rename or delete a file, waiting a moment if it is in use."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            change()
            return
        except OSError as error:
            if not is_in_use(error) or time.monotonic() > deadline:
                raise
        time.sleep(0.02)


def lower_priority(process_id: int) -> None:
    """So that it takes only time that nothing else wants. Windows favours the foreground itself."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process_id, 19)
