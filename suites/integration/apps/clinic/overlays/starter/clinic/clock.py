"""The only place that reads the time."""

import os
from datetime import datetime, timedelta, timezone
from pathlib import Path

CLINIC_ZONE = timezone(timedelta(hours=8))


def now() -> datetime:
    return datetime.now(timezone.utc) + timedelta(milliseconds=_offset_ms())


def stamp(moment: datetime | None = None) -> str:
    """A moment, by default this one, as it is stored. Stamps sort in the order of time."""
    return (moment or now()).astimezone(timezone.utc).isoformat(timespec="milliseconds")


def local(stamped: str) -> datetime:
    return datetime.fromisoformat(stamped).astimezone(CLINIC_ZONE)


def display(stamped: str) -> str:
    return local(stamped).strftime("%a %d %b, %H:%M")


def _offset_ms() -> int:
    path = os.environ.get("CLOCK_OFFSET_FILE")
    if not path:
        return 0
    try:
        return int(Path(path).read_text())
    except (FileNotFoundError, ValueError):
        return 0
