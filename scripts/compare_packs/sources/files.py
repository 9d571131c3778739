"""The two forms in which the sources are stored."""

import json
from pathlib import Path
from typing import Any


def records(path: Path) -> Any:
    text = path.read_text("utf-8")
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in text.splitlines()]
    return json.loads(text)
