# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Each number under which the clinic has asked Alipay for a fee."""

import os
import secrets
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from clinic import clock, db
from clinic.appointments import Appointment

CHANNEL = "alipay"
IS_OPEN = "closed_at IS NULL AND paid_at IS NULL"


@dataclass(frozen=True)
class Trade:
    out_trade_no: str
    appointment_code: str
    amount: Decimal
    expires_at: str
    checked_at: str
    closed_at: str | None
    paid_at: str | None
    accepted_at: str | None


def where(condition: str, *values: object) -> list[Trade]:
    return [Trade(**trade) for trade in db.rows(f"SELECT * FROM trades WHERE {condition}", *values)]


def find(out_trade_no: str) -> Trade | None:
    return next(iter(where("out_trade_no = ?", out_trade_no)), None)


def get(out_trade_no: str) -> Trade:
    (trade,) = where("out_trade_no = ?", out_trade_no)
    return trade


def find_open(code: str) -> Trade | None:
    return next(iter(where(f"appointment_code = ? AND {IS_OPEN}", code)), None)


def find_accepted(code: str) -> Trade | None:
    return next(iter(where("appointment_code = ? AND accepted_at IS NOT NULL", code)), None)


def create(appointment: Appointment) -> Trade:
    out_trade_no = f"{appointment.code}_{secrets.token_hex(4)}"
    db.write(
        """INSERT INTO trades (out_trade_no, appointment_code, amount, expires_at, checked_at)
           VALUES (?, ?, ?, ?, '')""",
        out_trade_no,
        appointment.code,
        appointment.fee,
        appointment.held_until,
    )
    return get(out_trade_no)


def mark_closed(trade: Trade) -> None:
    # A paid trade also reads as closed once it is refunded in full.
    db.write(
        f"UPDATE trades SET closed_at = ? WHERE out_trade_no = ? AND {IS_OPEN}",
        clock.stamp(),
        trade.out_trade_no,
    )


def poll_cutoff() -> str:
    """Whatever was last checked before this is due again."""
    interval = timedelta(milliseconds=int(os.environ.get("PAYMENT_POLL_INTERVAL_MS") or 60_000))
    return clock.stamp(clock.now() - interval)
