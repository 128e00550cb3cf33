# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""What the clinic does with Alipay's word on a trade."""

from collections.abc import Mapping
from typing import Literal

from clinic import alipay, appointments, booking, clock, day_book, db, refunds, trades
from clinic.trades import Trade

# An unseen trade has not reached the cashier, and can still be paid.
Finding = Literal["paid", "waiting", "closed", "unseen", "unknown"]

PAID_STATUSES = ("TRADE_SUCCESS", "TRADE_FINISHED")


def settle(trade: Trade, report: Mapping[str, object]) -> Finding:
    """The only way that Alipay confirms an appointment. `report` is a verified notification or reply."""
    if alipay.amount_in(report, "total_amount") != trade.amount:
        return "unknown"
    status = report.get("trade_status")
    if status in PAID_STATUSES:
        _record_payment(trade)
        return "paid"
    if status == "TRADE_CLOSED":
        trades.mark_closed(trade)
        return "closed"
    return "waiting" if status == "WAIT_BUYER_PAY" else "unknown"


@db.transaction()
def _record_payment(trade: Trade) -> None:
    # Read afresh: another thread may have heard of this payment first.
    if trades.get(trade.out_trade_no).paid_at:
        return
    db.write("UPDATE trades SET paid_at = ? WHERE out_trade_no = ?", clock.stamp(), trade.out_trade_no)

    appointment = appointments.get(trade.appointment_code)
    if appointment.state != "held" or appointment.fee != trade.amount:
        refunds.reserve(trade, trade.amount, "The appointment was no longer waiting for this fee")
        return
    db.write("UPDATE trades SET accepted_at = paid_at WHERE out_trade_no = ?", trade.out_trade_no)
    booking.confirm(appointment, trade.amount, trades.CHANNEL)
    day_book.enter(appointment, trade.amount, trades.CHANNEL)
