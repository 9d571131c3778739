"""Which of some names a word stands for. For a list of the best fits, see `ranking`."""

from collections.abc import Callable, Iterable

from tracker.errors import TrackerError
from tracker.notation.text import MAX_NAME, fold, listed, quoted


class UnclearName(TrackerError):
    """A word that could stand for several names, or that is a slip for one."""


def nearest(word: str, choices: Iterable[str]) -> str:
    """The choice that this word may be a slip for; empty if none is near."""
    from difflib import get_close_matches  # Only mistakes pay for this import.

    by_folded = {fold(choice): choice for choice in choices}
    found = get_close_matches(fold(word[:MAX_NAME]), by_folded, n=1)
    return by_folded[found[0]] if found else ""


def one_slip_apart(word: str, other: str) -> bool:
    """Whether one letter was added, lost or changed, or two neighbours were swapped."""
    if word == other or abs(len(word) - len(other)) > 1:
        return False
    same = 0
    while word[same : same + 1] == other[same : same + 1]:
        same += 1
    word, other = word[same:], other[same:]
    swapped = word[1:2] + word[:1] + word[2:]
    return other in (word[1:], swapped) or other[1:] in (word, word[1:])


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence, with a leading space, that names the nearest choice; empty if none is near."""
    near = nearest(word, choices)
    return f' Did you mean "{near}"?' if near else ""


def starting_with(word: str, choices: Iterable[str]) -> list[str]:
    """The choice that is just this word, or else all that begin with it."""
    wanted = fold(word)
    begun = [choice for choice in choices if fold(choice).startswith(wanted)]
    return [choice for choice in begun if fold(choice) == wanted][:1] or begun


def matching(stem: str, names: Iterable[str]) -> list[str]:
    """The names that a stem fits best: whole, as their start, or as a word's start or initials."""
    folded = {name: fold(name) for name in names}
    stem = fold(stem)
    tests: tuple[Callable[[str], bool], ...] = (
        lambda name: name == stem,
        lambda name: name.startswith(stem) or name.replace(" ", "").startswith(stem),
        lambda name: f" {stem}" in name or "".join(w[0] for w in name.split()) == stem,
    )
    for fits in tests:
        if found := [name for name, text in folded.items() if fits(text)]:
            return found
    return []


def pick(word: str, names: Iterable[str], what: str) -> str:
    """The one name that a word abbreviates."""
    choices = list(names)
    found = matching(word, choices) if word else []
    plain = min(found, key=len, default="")
    if found and all(name == plain or name.startswith(f"{plain} (") for name in found):
        return plain
    if found:
        raise UnclearName(f"{quoted(word)} could be {listed(found, 'or')}.")
    hint = did_you_mean(word, choices) or (f" Try {listed(choices, 'or')}." if choices else "")
    raise TrackerError(f"There is no {what} {quoted(word)}.{hint}")
