"""What reception does."""

from clinic import appointments, booking, clock, day_book, db, notes, places, roster, slots
from clinic.appointments import Appointment
from clinic.errors import Refusal

CHANNEL = "desk"


@db.transaction()
def take_fee(code: str) -> None:
    appointment = appointments.get(code)
    if appointment.state != "held":
        raise Refusal("This appointment is not waiting for its fee.")
    booking.confirm(appointment, appointment.fee, CHANNEL)
    day_book.enter(appointment, appointment.fee, CHANNEL)


@db.transaction()
def check_in(code: str) -> None:
    appointment = appointments.get(code)
    if appointment.state != "confirmed" or slots.get(appointment.slot_id).called_off_at:
        raise Refusal("Only a confirmed appointment can be checked in.")
    db.write("UPDATE appointments SET checked_in_at = ? WHERE id = ?", clock.stamp(), appointment.id)


@db.transaction()
def call_off(slot_id: int) -> None:
    """The doctor cannot come. Everyone who has not arrived yet loses the place, and owes nothing."""
    if slots.get(slot_id).called_off_at:
        raise Refusal("This slot has already been called off.")
    db.write("UPDATE slots SET called_off_at = ? WHERE id = ?", clock.stamp(), slot_id)
    for appointment in appointments.where("slot_id = ?", slot_id):
        if appointment.state == "held":
            booking.release(appointment)
        elif appointment.state == "confirmed":
            _hand_back(appointment)


def _hand_back(appointment: Appointment) -> None:
    owed = appointment.amount_paid - appointment.amount_refunded
    db.write(
        "UPDATE appointments SET amount_refunded = amount_paid, refunded_at = ? WHERE id = ?",
        clock.stamp(),
        appointment.id,
    )
    day_book.enter(appointment, -owed, CHANNEL)
    roster.strike(appointment.id)
    places.free(appointment.slot_id)
    notes.add(appointment.id, "The clinic", f"The slot was called off. ¥{owed} is set aside at the desk.")
