"""Calls a solution's functions for the grader: one JSON request a line on stdin, one answer a line on descriptor 3."""

import importlib
import json
import os
import sys
from types import ModuleType
from typing import Any


def is_plain(value: object) -> bool:
    if isinstance(value, dict):
        return all(isinstance(key, str) and is_plain(item) for key, item in value.items())
    if isinstance(value, list):
        return all(is_plain(item) for item in value)
    return value is None or isinstance(value, (str, int, float))


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def load() -> ModuleType | str:
    sys.path.insert(0, os.getcwd())
    try:
        return importlib.import_module("solution")
    except (Exception, SystemExit) as error:  # noqa: BLE001 - whatever went wrong is the answer
        return describe(error)


def answer(solution: ModuleType | str, name: str, args: list[Any]) -> dict[str, Any]:
    if isinstance(solution, str):
        return {"missing": solution}
    function = getattr(solution, name, None)
    if not callable(function):
        return {"missing": f"solution.py has no function {name}"}
    try:
        value = function(*args)
    except Exception as error:  # noqa: BLE001 - any exception counts as raising
        return {"raised": describe(error)}
    if not is_plain(value):
        return {"notPlain": type(value).__name__}
    return {"returned": value}


def main() -> None:
    solution = load()
    with os.fdopen(3, "w") as answers:
        for line in sys.stdin:
            request = json.loads(line)
            print(json.dumps(answer(solution, request["name"], request["args"])), file=answers, flush=True)


main()
