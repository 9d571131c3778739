"""Finding the function that deals with an intent, an event or a refusal."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., object])


class ByType:
    """A decorator that files each function under the type of its last parameter."""

    def __init__(self) -> None:
        self.functions: dict[type, Callable[[Any, Any], Any]] = {}

    def __call__(self, function: F) -> F:
        *_, kind = (kind for name, kind in function.__annotations__.items() if name != "return")
        self.functions[kind] = function
        return function
