"""Orders and tickets, in SQLite."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

TABLES = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS orders (
    id INTEGER PRIMARY KEY,
    visitor TEXT NOT NULL,
    kind TEXT NOT NULL,
    price_fen INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'new',
    out_trade_no TEXT NOT NULL UNIQUE
);
CREATE TABLE IF NOT EXISTS tickets (code TEXT PRIMARY KEY, order_id INTEGER NOT NULL REFERENCES orders);
"""


@dataclass(frozen=True)
class Order:
    id: int
    visitor: str
    kind: str
    price_fen: int
    status: str  # new, then waiting once a QR code has been made, then paid
    out_trade_no: str


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(os.environ["DATABASE"])) as database, database:
        yield database


def create_tables() -> None:
    with transaction() as database:
        database.executescript(TABLES)


def add_order(visitor: str, kind: str, price_fen: int) -> int:
    with transaction() as database:
        (order_id,) = database.execute(
            "INSERT INTO orders (visitor, kind, price_fen, out_trade_no) VALUES (?, ?, ?, ?) RETURNING id",
            (visitor, kind, price_fen, secrets.token_hex(12)),
        ).fetchone()
    return int(order_id)


def order_by_id(order_id: int) -> Order | None:
    with transaction() as database:
        row = database.execute("SELECT * FROM orders WHERE id = ?", (order_id,)).fetchone()
    return Order(*row) if row else None


def order_by_trade(out_trade_no: str) -> Order | None:
    with transaction() as database:
        row = database.execute("SELECT * FROM orders WHERE out_trade_no = ?", (out_trade_no,)).fetchone()
    return Order(*row) if row else None


def tickets_of(order: Order) -> list[str]:
    with transaction() as database:
        rows = database.execute("SELECT code FROM tickets WHERE order_id = ?", (order.id,))
        return [code for (code,) in rows]


def mark_waiting(order: Order) -> None:
    with transaction() as database:
        database.execute("UPDATE orders SET status = 'waiting' WHERE id = ? AND status = 'new'", (order.id,))


def replace_trade(order: Order) -> None:
    """Alipay never reopens a closed trade, so the next QR code needs a new number."""
    with transaction() as database:
        database.execute(
            "UPDATE orders SET out_trade_no = ? WHERE out_trade_no = ? AND status != 'paid'",
            (secrets.token_hex(12), order.out_trade_no),
        )


def issue_ticket(order: Order) -> None:
    with transaction() as database:
        database.execute("UPDATE orders SET status = 'paid' WHERE id = ?", (order.id,))
        database.execute("INSERT INTO tickets VALUES (?, ?)", (secrets.token_hex(8), order.id))
