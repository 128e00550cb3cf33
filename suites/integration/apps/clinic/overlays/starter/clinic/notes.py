"""Reception's remarks on an appointment. Patients do not see them."""

import sqlite3

from clinic import clock, db
from clinic.errors import Refusal

MAX_LENGTH = 500


def add(appointment_id: int, author: str, body: str) -> None:
    if not 0 < len(body) <= MAX_LENGTH:
        raise Refusal(f"A note has between 1 and {MAX_LENGTH} characters.", 400)
    db.write(
        "INSERT INTO notes (appointment_id, author, body, written_at) VALUES (?, ?, ?, ?)",
        appointment_id,
        author,
        body,
        clock.stamp(),
    )


def about(appointment_id: int) -> list[sqlite3.Row]:
    return db.rows("SELECT * FROM notes WHERE appointment_id = ? ORDER BY id", appointment_id)
