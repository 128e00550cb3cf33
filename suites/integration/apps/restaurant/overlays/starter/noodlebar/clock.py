import os
import time
from datetime import datetime, timedelta, timezone
from pathlib import Path

BEIJING = timezone(timedelta(hours=8))
MINUTE_MS = 60_000
TRADING_DAY_STARTS = timedelta(hours=4)


def now_ms() -> int:
    return time.time_ns() // 1_000_000 + _offset_ms()


def in_beijing(moment_ms: int) -> datetime:
    return datetime.fromtimestamp(moment_ms / 1000, BEIJING)


def trading_day(moment_ms: int) -> str:
    """A bowl sold at one in the morning belongs to the evening before."""
    return (in_beijing(moment_ms) - TRADING_DAY_STARTS).date().isoformat()


def _offset_ms() -> int:
    path = os.environ.get("CLOCK_OFFSET_FILE")
    try:
        return int(Path(path).read_text()) if path else 0
    except FileNotFoundError:
        return 0
