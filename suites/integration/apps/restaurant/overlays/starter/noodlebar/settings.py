import os
from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    database_path: str
    port: int = 8000
    job_interval_ms: int = 0

    @classmethod
    def from_environment(cls) -> "Settings":
        return cls(
            database_path=os.environ.get("DATABASE_PATH", "noodlebar.sqlite3"),
            port=int(os.environ.get("PORT", "8000")),
            job_interval_ms=int(os.environ.get("JOB_INTERVAL_MS", "30000")),
        )
