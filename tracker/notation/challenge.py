"""Challenge ratings, and the figures that a stat block leaves to be worked out."""

from tracker.notation.values import Ability

_FRACTIONS = {"⅛": "1/8", "¼": "1/4", "½": "1/2"}


def rating_value(text: str) -> float | None:
    """The number that "2", "1/4" or "0.25" stands for."""
    top, _, bottom = _FRACTIONS.get(text, text).partition("/")
    try:
        value = float(top) / float(bottom or 1)
    except (ValueError, ZeroDivisionError):
        return None
    return value if 0 <= value < 1000 else None


def rating_text(text: str) -> str:
    """A rating as books print it. What is no number stays as it is."""
    value = rating_value(text)
    if value is None:
        return text
    return f"1/{round(1 / value)}" if 0.1 < value <= 0.5 else f"{value:g}"


def dex_modifier(scores: dict[Ability, int]) -> int:
    return (scores.get("dex", 10) - 10) // 2


def proficiency_bonus(rating: str) -> int:
    return 2 + max(0, int(rating_value(rating) or 0) - 1) // 4
