"""Challenge ratings, and the figures that a stat block leaves to be worked out."""

from tracker.rules.values import Ability, GameName

_FRACTIONS = {"⅛": "1/8", "¼": "1/4", "½": "1/2"}
_XP = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100} | {
    str(rating): xp
    for rating, xp in enumerate(
        (
            *(200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900),
            *(7200, 8400, 10000, 11500, 13000, 15000, 18000, 20000, 22000, 25000),
            *(33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000),
        ),
        1,
    )
}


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


def usual_xp(game: GameName, rating: str) -> int:
    return _XP.get(rating, 0) if game == "5e" else 0


def dex_modifier(scores: dict[Ability, int]) -> int:
    return (scores.get("dex", 10) - 10) // 2


def proficiency_bonus(rating: str) -> int:
    return 2 + max(0, int(rating_value(rating) or 0) - 1) // 4
