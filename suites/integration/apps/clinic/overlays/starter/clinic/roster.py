"""The list from which a doctor calls patients in."""

from clinic import clock, db


def add(appointment_id: int, slot_id: int) -> None:
    db.write(
        """INSERT INTO roster (appointment_id, slot_id, queue_number)
           SELECT ?, ?, coalesce(max(queue_number), 0) + 1 FROM roster WHERE slot_id = ?""",
        appointment_id,
        slot_id,
        slot_id,
    )


def strike(appointment_id: int) -> None:
    db.write(
        "UPDATE roster SET struck_at = ? WHERE appointment_id = ? AND struck_at IS NULL",
        clock.stamp(),
        appointment_id,
    )


def queue_numbers(appointment_id: int) -> list[int]:
    lines = db.rows("SELECT * FROM roster WHERE appointment_id = ? AND struck_at IS NULL", appointment_id)
    return [line["queue_number"] for line in lines]
