"""Who has a slot's places, and who is waiting for one. Callers hold a transaction, except to join the list."""

import secrets
from datetime import timedelta

from clinic import clock, db, slots
from clinic.errors import Refusal
from clinic.slots import Slot

HOLD = timedelta(minutes=15)


def take(slot: Slot) -> None:
    if not slot.is_open:
        raise Refusal("This slot can no longer be booked.")
    if slot.places_left < 1:
        raise Refusal("This slot is full. You can join its waiting list.")
    db.write("UPDATE slots SET places_left = places_left - 1 WHERE id = ?", slot.id)


def hold(slot: Slot, patient_id: int) -> str:
    """Returns the code of the new appointment."""
    take(slot)
    code = f"WL{secrets.token_hex(6).upper()}"
    db.write(
        "INSERT INTO appointments (code, patient_id, slot_id, fee, held_until) VALUES (?, ?, ?, ?, ?)",
        code,
        patient_id,
        slot.id,
        slot.fee,
        clock.stamp(clock.now() + HOLD),
    )
    return code


def free(slot_id: int) -> None:
    db.write("UPDATE slots SET places_left = places_left + 1 WHERE id = ?", slot_id)
    slot = slots.get(slot_id)
    first = db.row("SELECT id, patient_id FROM waiting_list WHERE slot_id = ? ORDER BY id LIMIT 1", slot_id)
    if first and slot.is_open:
        db.write("DELETE FROM waiting_list WHERE id = ?", first["id"])
        hold(slot, first["patient_id"])


@db.transaction()
def join_waiting_list(slot_id: int, patient_id: int) -> None:
    slot = slots.get(slot_id)
    if not slot.is_open or slot.places_left > 0:
        raise Refusal("Only a slot that is full has a waiting list.")
    db.write("INSERT OR IGNORE INTO waiting_list (slot_id, patient_id) VALUES (?, ?)", slot_id, patient_id)


def count_waiting(slot_id: int) -> int:
    return len(db.rows("SELECT id FROM waiting_list WHERE slot_id = ?", slot_id))
