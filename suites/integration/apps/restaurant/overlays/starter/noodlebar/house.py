import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from noodlebar.domain.events import EventBus
from noodlebar.settings import Settings
from noodlebar.storage.database import Database
from noodlebar.storage.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)


@dataclass
class House:
    """The running restaurant: what every view and job is given."""

    settings: Settings
    database: Database
    bus: EventBus
    jobs: list[Callable[["House"], None]] = field(default_factory=list)

    def work(self) -> UnitOfWork:
        """Only one of these is open at a time, so keep it short and do not nest them."""
        return UnitOfWork(self.database, self.bus, writes=True)

    def look(self) -> UnitOfWork:
        return UnitOfWork(self.database, self.bus, writes=False)

    def run_jobs(self) -> None:
        for job in self.jobs:
            try:
                job(self)
            except Exception:
                log.exception("A scheduled job failed")

    def start_job_timer(self) -> None:
        def repeat() -> None:
            while True:
                time.sleep(self.settings.job_interval_ms / 1000)
                self.run_jobs()

        if self.settings.job_interval_ms > 0:
            threading.Thread(target=repeat, daemon=True).start()
