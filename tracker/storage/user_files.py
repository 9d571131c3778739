"""Reading the files that users name."""

from io import BytesIO, TextIOWrapper
from json import detect_encoding
from pathlib import Path

from tracker.errors import TrackerError
from tracker.storage import files

MEGABYTE = 1024 * 1024
MAX_BYTES = 50 * MEGABYTE


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    too_big = TrackerError(
        f"{path.name} is larger than {limit // MEGABYTE:,} MB, the limit for a file."
    )
    try:
        if files.belongs_to_open_database(path):
            raise TrackerError(f"{path.name} is the open campaign's own file, so it was not read.")
        if path.stat().st_size > limit:
            raise too_big
        with path.open("rb") as file:
            data = file.read(limit + 1)  # A device or a pipe has no size.
        if len(data) > limit:
            raise too_big
        return TextIOWrapper(BytesIO(data), detect_encoding(data)).read()  # With any line ends.
    except OSError as error:
        raise TrackerError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise TrackerError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from None
