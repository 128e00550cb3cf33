# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Starting, following and ending an appointment's trade."""

from collections.abc import Mapping
from datetime import timedelta

from clinic import alipay, appointments, booking, clock, db, gateway, slots, trades
from clinic.errors import Refusal
from clinic.settling import Finding, settle
from clinic.trades import Trade

# Alipay goes by its own clock, which may be behind ours.
CLOCK_MARGIN = timedelta(minutes=10)


def start(code: str) -> dict[str, str]:
    """The fields of the form that takes a phone to the cashier."""
    base_url = alipay.merchant().base_url
    # An earlier try may have been paid or closed since. If Alipay cannot say, it is used again.
    check(code)
    with db.transaction():
        appointment = appointments.get(code)
        if not appointment.is_payable:
            raise Refusal("This appointment is not waiting for its fee.")
        trade = trades.find_open(code) or trades.create(appointment)

    page_url = f"{base_url}/appointments/{code}"
    content = {
        "product_code": "QUICK_WAP_WAY",
        "out_trade_no": trade.out_trade_no,
        "total_amount": str(trade.amount),
        # What the patient is being seen for is none of Alipay's business.
        "subject": f"Willow Lane Clinic {code}",
        "time_expire": alipay.beijing_time(trade.expires_at),
        "quit_url": page_url,
    }
    return alipay.signed_request(
        "alipay.trade.wap.pay",
        content,
        notify_url=f"{base_url}/alipay/notify",
        return_url=f"{page_url}/alipay/return",
    )


def receive(fields: Mapping[str, str]) -> bool:
    """Acts on a notification. False when it is not one to acknowledge."""
    if not alipay.is_our_notification(fields):
        return False
    trade = trades.find(fields.get("out_trade_no", ""))
    return trade is not None and settle(trade, fields) != "unknown"


def check(code: str) -> None:
    if trade := trades.find_open(code):
        query(trade)


def query(trade: Trade) -> Finding:
    can_still_open = trade.expires_at > clock.stamp(clock.now() - CLOCK_MARGIN)
    reply = gateway.call("alipay.trade.query", trade.out_trade_no)
    if reply.is_unknown_trade:
        if not can_still_open:
            trades.mark_closed(trade)
        return "unseen"
    return settle(trade, reply.fields) if reply.kind == "ok" else "unknown"


def close(trade: Trade) -> None:
    """If this does not end the trade, it stays open for the jobs."""
    if query(trade) != "waiting":
        return
    reply = gateway.call("alipay.trade.close", trade.out_trade_no)
    if reply.kind == "ok" and reply.fields:
        trades.mark_closed(trade)
    else:
        # The patient may have paid just now.
        query(trade)


def cancel(code: str) -> None:
    """Refused if the appointment turns out to be paid. A payment that comes later goes back."""
    if trade := trades.find_open(code):
        close(trade)
    booking.cancel(code)


def reschedule(code: str, slot_id: int) -> None:
    fee = slots.get(slot_id).fee
    trade = trades.find_open(code)
    if trade and trade.amount != fee:
        close(trade)
    with db.transaction():
        still_open = trades.find_open(code)
        if still_open and still_open.amount != fee:
            raise Refusal(
                "A payment of the present fee is under way. Please cancel, and book the other slot."
            )
        booking.reschedule(code, slot_id)
