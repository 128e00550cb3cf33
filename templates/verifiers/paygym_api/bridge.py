"""Asks paygym, which holds the tasks, the agent's tools and the grader."""

import asyncio
import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

SETTINGS: dict[str, Any] = json.loads(Path(__file__).with_name("settings.json").read_text(encoding="utf-8"))


class PaygymError(RuntimeError):
    """A failure that is not the model's, and so must never become a reward."""


def ask_blocking(action: str, **fields: object) -> dict[str, Any]:
    done = subprocess.run(_command(), input=_request(action, fields), capture_output=True, check=False)
    return _answer(done.returncode, done.stdout, done.stderr)


async def ask(action: str, **fields: object) -> dict[str, Any]:
    pipe = subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*_command(), stdin=pipe, stdout=pipe, stderr=pipe)
    try:
        output, errors = await process.communicate(_request(action, fields))
    finally:
        # A cancelled rollout lets paygym close its sandbox.
        if process.returncode is None:
            process.terminate()
            await process.communicate()
    return _answer(process.returncode, output, errors)


def _command() -> list[str]:
    root = Path(os.environ.get("PAYGYM_ROOT") or SETTINGS["root"])
    program = root / "dist/src/export/verifiers/bridge.js"
    if not program.is_file():
        raise PaygymError(f"There is no built paygym in {root}. Set PAYGYM_ROOT to the folder of one.")
    node = shutil.which("node")
    if node is None:
        raise PaygymError("paygym needs Node.js, and there is no node on the PATH. Install it.")
    return [node, str(program)]


def _request(action: str, fields: dict[str, object]) -> bytes:
    return json.dumps({"action": action, "sandbox": SETTINGS["sandbox"], **fields}).encode()


def _answer(status: int | None, output: bytes, errors: bytes) -> dict[str, Any]:
    if status != 0:
        raise PaygymError(errors.decode(errors="replace").strip() or f"paygym ended with status {status}.")
    answer: dict[str, Any] = json.loads(output)
    return answer
