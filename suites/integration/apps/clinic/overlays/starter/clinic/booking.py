"""An appointment's life, from the hold to the waiting room."""

from decimal import Decimal

from clinic import appointments, clock, db, places, roster, slots
from clinic.appointments import Appointment
from clinic.errors import Refusal


@db.transaction()
def book(slot_id: int, patient_id: int) -> str:
    return places.hold(slots.get(slot_id), patient_id)


def confirm(appointment: Appointment, amount: Decimal, paid_by: str) -> None:
    db.write(
        "UPDATE appointments SET confirmed_at = ?, amount_paid = ?, paid_by = ? WHERE id = ?",
        clock.stamp(),
        amount,
        paid_by,
        appointment.id,
    )
    roster.add(appointment.id, appointment.slot_id)


def release(appointment: Appointment) -> None:
    db.write("UPDATE appointments SET cancelled_at = ? WHERE id = ?", clock.stamp(), appointment.id)
    places.free(appointment.slot_id)


@db.transaction()
def cancel(code: str) -> None:
    appointment = appointments.get(code)
    if appointment.state != "held":
        raise Refusal("Only an unpaid appointment can be cancelled here. Please ring reception.")
    release(appointment)


@db.transaction()
def reschedule(code: str, slot_id: int) -> None:
    appointment = appointments.get(code)
    old, new = slots.get(appointment.slot_id), slots.get(slot_id)
    if appointment.state not in ("held", "confirmed") or old.called_off_at or new.id == old.id:
        raise Refusal("This appointment cannot be moved there.")
    if appointment.state == "confirmed" and (new.doctor_id, new.fee) != (old.doctor_id, appointment.fee):
        raise Refusal("A paid appointment can move only to the same doctor, at the same fee.")

    places.take(new)
    db.write("UPDATE appointments SET slot_id = ?, fee = ? WHERE id = ?", new.id, new.fee, appointment.id)
    places.free(old.id)
    if appointment.state == "confirmed":
        roster.strike(appointment.id)
        roster.add(appointment.id, new.id)


@db.transaction()
def release_lapsed_holds() -> None:
    for appointment in appointments.lapsed_holds():
        release(appointment)
