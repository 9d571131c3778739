"""Opening the files that users name."""

from pathlib import Path

from tracker.rules.errors import TrackerError

MAX_BYTES = 50 * 1024 * 1024


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            too_big = path.stat().st_size > MAX_BYTES
            data = b"" if too_big else file.read(MAX_BYTES + 1)
        if too_big or len(data) > MAX_BYTES:
            raise TrackerError(f"{path.name} is larger than 50 MB, the limit for a file.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise TrackerError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise TrackerError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from None
