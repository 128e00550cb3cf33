# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""The jobs that bring trades and refunds into line with Alipay."""

import logging
from collections.abc import Callable, Iterable
from typing import TypeVar

from clinic import appointments, clock, db, payments, refunds, trades
from clinic.refunds import Refund
from clinic.trades import Trade

log = logging.getLogger(__name__)

Work = TypeVar("Work")


def follow_trades() -> None:
    # One whose hold has just lapsed is due at once, so that it is looked at before its place is released.
    is_due = "checked_at <= ? OR (checked_at < expires_at AND expires_at <= ?)"
    due = trades.where(f"{trades.IS_OPEN} AND ({is_due})", trades.poll_cutoff(), clock.stamp())
    _each(due, _follow_trade)


@db.transaction()
def refund_called_off_slots() -> None:
    owed = appointments.where(
        """paid_by = ? AND refunded_at IS NULL AND checked_in_at IS NULL
           AND slot_id IN (SELECT id FROM slots WHERE called_off_at IS NOT NULL)""",
        trades.CHANNEL,
    )
    for appointment in owed:
        trade = trades.find_accepted(appointment.code)
        if trade and (left := refunds.refundable(trade)) > 0:
            refunds.reserve(trade, left, "The clinic called the slot off")


def follow_refunds() -> None:
    due = refunds.where("made_at IS NULL AND declined_at IS NULL AND checked_at <= ?", trades.poll_cutoff())
    _each(due, _follow_refund)


def _follow_trade(trade: Trade) -> None:
    db.write("UPDATE trades SET checked_at = ? WHERE out_trade_no = ?", clock.stamp(), trade.out_trade_no)
    if appointments.get(trade.appointment_code).is_payable:
        payments.query(trade)
    else:
        payments.close(trade)


def _follow_refund(refund: Refund) -> None:
    db.write(
        "UPDATE refunds SET checked_at = ? WHERE out_request_no = ?", clock.stamp(), refund.out_request_no
    )
    refunds.follow_up(refunds.get(refund.out_request_no))


def _each(due: Iterable[Work], follow: Callable[[Work], None]) -> None:
    for work in due:
        try:
            follow(work)
        except Exception:
            log.exception("Could not follow up %s", work)
