"""SQLite, with one connection for each request or job run."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path

from flask import Flask, current_app, g

SCHEMA = Path(__file__).parent / "schema"

# A column that is declared as YUAN TEXT comes back as a Decimal.
sqlite3.register_adapter(Decimal, lambda amount: f"{amount:.2f}")
sqlite3.register_converter("YUAN", lambda stored: Decimal(stored.decode()))


def init_app(app: Flask) -> None:
    path = app.config["DATABASE_PATH"]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    # It stays open, because SQLite rewrites its log whenever the last connection closes.
    app.extensions["database"] = first = _connect(path)
    first.execute("PRAGMA journal_mode = WAL")
    (applied,) = first.execute("PRAGMA user_version").fetchone()
    for version, script in enumerate(sorted(SCHEMA.glob("*.sql")), start=1):
        if version > applied:
            first.executescript(f"BEGIN; {script.read_text()} PRAGMA user_version = {version}; COMMIT;")
    app.teardown_appcontext(_close)


def connection() -> sqlite3.Connection:
    if "connection" not in g:
        g.connection = _connect(current_app.config["DATABASE_PATH"])
    opened: sqlite3.Connection = g.connection
    return opened


def rows(sql: str, *values: object) -> list[sqlite3.Row]:
    return connection().execute(sql, values).fetchall()


def row(sql: str, *values: object) -> sqlite3.Row | None:
    return next(iter(rows(sql, *values)), None)


def write(sql: str, *values: object) -> int:
    """Returns the id of the row that was inserted, if one was."""
    return connection().execute(sql, values).lastrowid or 0


@contextmanager
def transaction() -> Iterator[None]:
    """Holds the write lock from start to end. Inside another transaction, it joins that one."""
    opened = connection()
    if opened.in_transaction:
        yield
        return
    opened.execute("BEGIN IMMEDIATE")
    with opened:
        yield


def _connect(path: str) -> sqlite3.Connection:
    opened = sqlite3.connect(path, timeout=10, isolation_level=None, detect_types=sqlite3.PARSE_DECLTYPES)
    opened.row_factory = sqlite3.Row
    opened.execute("PRAGMA foreign_keys = ON")
    opened.execute("PRAGMA synchronous = NORMAL")
    return opened


def _close(_error: BaseException | None) -> None:
    if "connection" in g:
        g.pop("connection").close()
