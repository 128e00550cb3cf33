# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Money that goes back through Alipay. A refund is stored before it is sent, and booked once it is proved."""

import secrets
from dataclasses import dataclass
from decimal import Decimal

from clinic import alipay, appointments, clock, day_book, db, gateway, money, notes, places, roster, trades
from clinic.errors import Refusal
from clinic.trades import Trade


@dataclass(frozen=True)
class Refund:
    out_request_no: str
    out_trade_no: str
    request_id: str | None
    amount: Decimal
    reason: str
    checked_at: str
    made_at: str | None
    declined_at: str | None


def where(condition: str, *values: object) -> list[Refund]:
    return [Refund(**refund) for refund in db.rows(f"SELECT * FROM refunds WHERE {condition}", *values)]


def get(out_request_no: str) -> Refund:
    (refund,) = where("out_request_no = ?", out_request_no)
    return refund


def refundable(trade: Trade) -> Decimal:
    booked = appointments.get(trade.appointment_code).amount_refunded
    under_way = where("out_trade_no = ? AND made_at IS NULL AND declined_at IS NULL", trade.out_trade_no)
    return trade.amount - booked - sum((refund.amount for refund in under_way), money.ZERO)


def reserve(trade: Trade, amount: Decimal, reason: str, request_id: str | None = None) -> Refund:
    out_request_no = secrets.token_hex(12)
    db.write(
        "INSERT INTO refunds (out_request_no, out_trade_no, request_id, amount, reason) VALUES (?, ?, ?, ?, ?)",
        out_request_no,
        trade.out_trade_no,
        request_id,
        amount,
        reason,
    )
    return get(out_request_no)


def request(code: str, request_id: str, amount: Decimal, reason: str) -> None:
    """Starts a refund for reception, or carries on with the one that has this id."""
    with db.transaction():
        trade = trades.find_accepted(code)
        if trade is None:
            raise Refusal("This appointment was not paid through Alipay.")
        earlier = next(iter(where("request_id = ?", request_id)), None)
        if earlier and (earlier.out_trade_no, earlier.amount) != (trade.out_trade_no, amount):
            raise Refusal("This form has been used for another refund. Please reload the page.")
        if not earlier and amount > refundable(trade):
            raise Refusal("That is more than is left to refund.")
        refund = earlier or reserve(trade, amount, reason, request_id)

    if earlier:
        follow_up(refund)
    else:
        send(refund)
    if get(refund.out_request_no).declined_at:
        raise Refusal("Alipay declined this refund.")


def send(refund: Refund) -> None:
    made = where("out_trade_no = ? AND made_at IS NOT NULL", refund.out_trade_no)
    least_total = sum((each.amount for each in made), refund.amount)
    reply = gateway.call(
        "alipay.trade.refund",
        refund.out_trade_no,
        out_request_no=refund.out_request_no,
        refund_amount=str(refund.amount),
        refund_reason=refund.reason,
    )
    # refund_fee is the trade's total so far. fund_change=N proves nothing: a repeat gets it too.
    total = alipay.amount_in(reply.fields, "refund_fee") or money.ZERO
    if reply.kind == "ok" and reply.fields.get("fund_change") == "Y" and total >= least_total:
        _book(refund)
    elif reply.kind == "refused" and refund.request_id:
        # What the clinic owes by its own rules is never given up, so it stays open instead.
        db.write(
            "UPDATE refunds SET declined_at = ? WHERE out_request_no = ? AND made_at IS NULL",
            clock.stamp(),
            refund.out_request_no,
        )


def follow_up(refund: Refund) -> None:
    """Finds out what became of a refund, and sends it again under the same number if it did not happen."""
    if refund.made_at or refund.declined_at:
        return
    reply = gateway.call(
        "alipay.trade.fastpay.refund.query", refund.out_trade_no, out_request_no=refund.out_request_no
    )
    if reply.kind != "ok":
        return
    is_this_refund = reply.fields.get("out_request_no") == refund.out_request_no
    if reply.fields.get("refund_status") != "REFUND_SUCCESS":
        send(refund)
    elif is_this_refund and alipay.amount_in(reply.fields, "refund_amount") == refund.amount:
        _book(refund)


@db.transaction()
def _book(refund: Refund) -> None:
    if get(refund.out_request_no).made_at:
        return
    db.write(
        "UPDATE refunds SET made_at = ?, declined_at = NULL WHERE out_request_no = ?",
        clock.stamp(),
        refund.out_request_no,
    )
    trade = trades.get(refund.out_trade_no)
    appointment = appointments.get(trade.appointment_code)
    notes.add(appointment.id, "Alipay", f"¥{refund.amount} went back: {refund.reason}")
    if not trade.accepted_at:
        return

    refunded = appointment.amount_refunded + refund.amount
    db.write("UPDATE appointments SET amount_refunded = ? WHERE id = ?", refunded, appointment.id)
    day_book.enter(appointment, -refund.amount, trades.CHANNEL)
    if refunded < appointment.amount_paid:
        return
    db.write("UPDATE appointments SET refunded_at = ? WHERE id = ?", clock.stamp(), appointment.id)
    if not appointment.checked_in_at:
        roster.strike(appointment.id)
        places.free(appointment.slot_id)
