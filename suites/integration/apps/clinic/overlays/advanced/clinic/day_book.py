# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""The money that the clinic has taken and given back. Lines are only ever added."""

from dataclasses import dataclass
from decimal import Decimal

from clinic import clock, db, money, slots
from clinic.appointments import Appointment

DOCTOR_SHARE = Decimal("0.70")


@dataclass
class Totals:
    kept: Decimal = money.ZERO
    share: Decimal = money.ZERO


def enter(appointment: Appointment, amount: Decimal, channel: str) -> None:
    """Money that goes back is negative."""
    # Rounding each line by itself would let the shares of partial refunds drift from the total.
    earlier = db.rows("SELECT amount, doctor_share FROM day_book WHERE appointment_id = ?", appointment.id)
    kept = sum((line["amount"] for line in earlier), amount)
    share = money.to_fen_precision(kept * DOCTOR_SHARE) - sum(line["doctor_share"] for line in earlier)
    db.write(
        """INSERT INTO day_book (appointment_id, doctor_id, channel, amount, doctor_share, entered_at)
           VALUES (?, ?, ?, ?, ?, ?)""",
        appointment.id,
        slots.get(appointment.slot_id).doctor_id,
        channel,
        amount,
        share,
        clock.stamp(),
    )


def totals_by_doctor() -> dict[str, Totals]:
    totals: dict[str, Totals] = {}
    for line in db.rows("SELECT * FROM day_book JOIN doctors ON doctors.id = doctor_id ORDER BY name"):
        doctor = totals.setdefault(line["name"], Totals())
        doctor.kept += line["amount"]
        doctor.share += line["doctor_share"]
    return totals
