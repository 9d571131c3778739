"""Reading one OpenSSH public key, so that nothing else can ride into authorized_keys with it."""

import base64
import os
import sys
from collections.abc import Sequence

from tracker.errors import TrackerError
from tracker.notation.text import quoted, tidy

_LONGEST = 16_384
# Each kind of key, and how many fields its encoding has.
_FIELDS = {
    "ssh-ed25519": 2,
    "ssh-rsa": 3,
    "ecdsa-sha2-nistp256": 3,
    "ecdsa-sha2-nistp384": 3,
    "ecdsa-sha2-nistp521": 3,
    "sk-ssh-ed25519@openssh.com": 3,
    "sk-ecdsa-sha2-nistp256@openssh.com": 4,
}
_CURE = "Ask the player for the one line in their .pub file, which begins like ssh-ed25519 AAAA."


def public_key(words: Sequence[str]) -> str:
    """The kind, the key and its comment, from the key itself, its file, or - for standard input."""
    text = _text(" ".join(words)).strip("\ufeff \t\r\n")
    if "PRIVATE KEY-----" in text or text.startswith("PuTTY-User-Key-File"):
        raise TrackerError(f"That is a private key, which nobody should pass on. {_CURE}")
    if len(text.splitlines()) > 1:
        raise TrackerError(f"That has several lines, and an invitation is for one key. {_CURE}")
    key = tidy(text)
    kind, _, rest = key.partition(" ")
    if kind not in _FIELDS:
        if _FIELDS.keys() & rest.split():
            raise TrackerError("That key has options before it. Leave them out.")
        raise TrackerError(f"That is neither a public key nor the file of one. {_CURE}")
    fields = _fields(rest.partition(" ")[0])
    if len(fields) != _FIELDS[kind] or fields[0] != kind.encode():
        raise TrackerError(f"That key is cut short or garbled. {_CURE}")
    return key


def _text(given: str) -> str:
    if given == "-":
        return sys.stdin.read(_LONGEST)
    path = os.path.expanduser(given)
    if not os.path.exists(path):
        return given
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read(_LONGEST)
    except OSError as error:
        raise TrackerError(f"Cannot read {quoted(given)}: {error.strerror}.") from None


def _fields(encoded: str) -> list[bytes]:
    """Each follows its length in four bytes. There are none unless all are whole."""
    try:
        data = base64.b64decode(encoded, validate=True)
    except ValueError:
        return []
    fields = []
    while data:
        end = 4 + int.from_bytes(data[:4])
        if end > len(data):
            return []
        fields.append(data[4:end])
        data = data[end:]
    return fields
