"""Reading appointments. What changes them is in booking.py and desk.py."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from clinic import clock, db
from clinic.accounts import require_account
from clinic.errors import Refusal

State = Literal["held", "confirmed", "arrived", "cancelled", "refunded"]

SELECT = """
    SELECT appointments.id, code, account_id, patients.name AS patient, slot_id, fee, amount_paid,
        amount_refunded, paid_by, held_until, confirmed_at, checked_in_at, cancelled_at, refunded_at
    FROM appointments JOIN patients ON patients.id = patient_id
"""


@dataclass(frozen=True)
class Appointment:
    id: int
    code: str
    account_id: int
    patient: str
    slot_id: int
    fee: Decimal
    amount_paid: Decimal
    amount_refunded: Decimal
    paid_by: str | None
    held_until: str
    confirmed_at: str | None
    checked_in_at: str | None
    cancelled_at: str | None
    refunded_at: str | None

    @property
    def state(self) -> State:
        if self.refunded_at:
            return "refunded"
        if self.cancelled_at:
            return "cancelled"
        if self.checked_in_at:
            return "arrived"
        return "confirmed" if self.confirmed_at else "held"

    @property
    def is_payable(self) -> bool:
        return self.state == "held" and self.held_until > clock.stamp()


def where(condition: str, *values: object) -> list[Appointment]:
    found = db.rows(f"{SELECT} WHERE {condition} ORDER BY appointments.id DESC", *values)
    return [Appointment(**appointment) for appointment in found]


def get(code: str) -> Appointment:
    found = where("code = ?", code)
    if not found:
        raise Refusal("There is no such appointment.", 404)
    return found[0]


def get_own(code: str) -> Appointment:
    """An appointment of whoever is signed in. Reception may have anyone's."""
    account = require_account()
    appointment = get(code)
    if appointment.account_id != account.id and not account.is_reception:
        raise Refusal("There is no such appointment.", 404)
    return appointment


def lapsed_holds() -> list[Appointment]:
    return where("confirmed_at IS NULL AND cancelled_at IS NULL AND held_until <= ?", clock.stamp())
