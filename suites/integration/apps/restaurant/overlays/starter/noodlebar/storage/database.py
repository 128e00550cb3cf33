import sqlite3
import threading
from pathlib import Path

SCHEMA_FOLDER = Path(__file__).with_name("schema")


class Database:
    def __init__(self, path: str) -> None:
        self._path = path
        # SQLite makes a waiting writer poll, so our own threads queue here instead.
        self.writer_lock = threading.Lock()
        # While one connection stays open, closing the others does not force a checkpoint.
        self._anchor = self.connect()
        self._anchor.execute("PRAGMA journal_mode = WAL")
        self._migrate()

    def connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=10, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    def session_key(self) -> bytes:
        return bytes(self._anchor.execute("SELECT value FROM session_key").fetchone()[0])

    def close(self) -> None:
        self._anchor.close()

    def _migrate(self) -> None:
        applied = self._anchor.execute("PRAGMA user_version").fetchone()[0]
        for version, script in enumerate(sorted(SCHEMA_FOLDER.glob("*.sql")), start=1):
            if version > applied:
                statements = script.read_text(encoding="utf-8")
                self._anchor.executescript(f"BEGIN; {statements}\nPRAGMA user_version = {version}; COMMIT;")
