"""Scheduled work. Reception can also run it at once."""

import logging
import threading
import time
from collections.abc import Callable

from flask import Flask

from clinic import booking

log = logging.getLogger(__name__)

JOBS: list[Callable[[], None]] = [booking.release_lapsed_holds]


def run_all() -> None:
    for job in JOBS:
        try:
            job()
        except Exception:
            log.exception("The job %s failed", job.__name__)


def start_timer(app: Flask, interval_ms: int) -> None:
    def keep_running() -> None:
        while True:
            time.sleep(interval_ms / 1000)
            with app.app_context():
                run_all()

    if interval_ms > 0:
        threading.Thread(target=keep_running, name="jobs", daemon=True).start()
