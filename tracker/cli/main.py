"""The entry point."""

import gc
import os
import sys


def _import_msgspec() -> None:
    """Without typing_extensions, which it can do without and which adds a tenth to a short call."""
    if "typing_extensions" not in sys.modules:
        sys.modules["typing_extensions"] = None  # type: ignore[assignment]
        import msgspec  # noqa: F401

        del sys.modules["typing_extensions"]


def main() -> int:
    # Nothing made while importing is garbage, so collecting then only slows the start.
    gc.disable()
    from tracker import system

    system.prepare_process()
    _import_msgspec()
    from tracker.cli.arguments import parse
    from tracker.cli.printing import complain, prepare_streams
    from tracker.errors import TrackerError

    prepare_streams()
    arguments = parse(sys.argv[1:])
    try:
        status: int | None = arguments.run(arguments)
        sys.stdout.flush()
    except TrackerError as error:
        return complain(str(error))
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it at exit.
        return 141 if system.is_broken_pipe(error) else complain(f"{error.strerror}.")
    except Exception as error:
        from tracker.storage import faults

        return complain(faults.record(error))
    gc.freeze()  # Nor is there any point in collecting on the way out.
    return status or 0
