"""Where the details of a fault of the tracker's own go, in place of the user's screen."""

from contextlib import suppress

from tracker.storage import files, paths


def record(error: BaseException) -> str:
    """Keep the traceback, and give the line to show."""
    import traceback

    path = paths.data_dir() / "last-fault.txt"
    with suppress(OSError):
        files.make_folder(path.parent)
        path.write_text("".join(traceback.format_exception(error)), "utf-8", "replace")
    return f"That met a fault in the tracker. What you had is saved; the details are in {path}."
