from enum import Enum
from typing import Any, TypeVar

from flask import request

from noodlebar.errors import Problem

E = TypeVar("E", bound=Enum)
T = TypeVar("T")


class Fields:
    """Checked access to a JSON object."""

    def __init__(self, values: object) -> None:
        if not isinstance(values, dict):
            raise Problem("Send a JSON object.")
        self._values: dict[str, Any] = values

    @classmethod
    def of_request(cls) -> "Fields":
        return cls(request.get_json(silent=True))

    def text(self, name: str) -> str:
        value = self._values.get(name)
        if not isinstance(value, str) or not 0 < len(value) <= 200:
            raise Problem(f"{name} must be text of 1 to 200 characters.")
        return value

    def whole(self, name: str, least: int = 1, most: int = 100_000_000) -> int:
        value = self._values.get(name)
        if type(value) is not int or not least <= value <= most:
            raise Problem(f"{name} must be a whole number from {least} to {most}.")
        return value

    def one_of(self, name: str, kind: type[E]) -> E:
        try:
            return kind(self._values.get(name))
        except ValueError:
            raise Problem(f"{name} must be one of {', '.join(member.value for member in kind)}.") from None

    def list_of(self, name: str, kind: type[T]) -> list[T]:
        """Empty when it is left out."""
        value = self._values.get(name, [])
        if not isinstance(value, list) or not all(isinstance(entry, kind) for entry in value):
            raise Problem(f"{name} must be a list of {kind.__name__}.")
        return value
