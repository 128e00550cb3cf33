"""The doctors' timetable."""

import sqlite3
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from clinic import clock, db
from clinic.errors import Refusal

SELECT = """
    SELECT slots.id, doctor_id, doctors.name AS doctor, service, starts_at, fee, places_left, called_off_at
    FROM slots JOIN doctors ON doctors.id = doctor_id
"""


@dataclass(frozen=True)
class Slot:
    id: int
    doctor_id: int
    doctor: str
    service: str
    starts_at: str
    fee: Decimal
    places_left: int
    called_off_at: str | None

    @property
    def is_open(self) -> bool:
        return self.called_off_at is None and self.starts_at > clock.stamp()


def get(slot_id: int) -> Slot:
    found = db.row(f"{SELECT} WHERE slots.id = ?", slot_id)
    if found is None:
        raise Refusal("There is no such slot.", 404)
    return Slot(**found)


def upcoming(limit: int = 40) -> list[Slot]:
    condition = "called_off_at IS NULL AND starts_at > ?"
    found = db.rows(f"{SELECT} WHERE {condition} ORDER BY starts_at LIMIT ?", clock.stamp(), limit)
    return [Slot(**slot) for slot in found]


def doctors() -> list[sqlite3.Row]:
    return db.rows("SELECT * FROM doctors ORDER BY name")


def add(doctor_id: int, service: str, starts_at: datetime, fee: Decimal, places: int) -> int:
    if all(doctor["id"] != doctor_id for doctor in doctors()):
        raise Refusal("There is no such doctor.", 404)
    if not service or places < 1 or starts_at <= clock.now():
        raise Refusal("A slot needs a service, at least one place, and a time in the future.", 400)
    return db.write(
        "INSERT INTO slots (doctor_id, service, starts_at, fee, places, places_left) VALUES (?, ?, ?, ?, ?, ?)",
        doctor_id,
        service,
        clock.stamp(starts_at),
        fee,
        places,
        places,
    )
