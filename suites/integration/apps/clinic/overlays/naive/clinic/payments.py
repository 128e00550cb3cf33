"""Fees and refunds through Alipay."""

import secrets
from decimal import Decimal

from clinic import alipay, appointments, booking, clock, db, roster, slots
from clinic.appointments import Appointment
from clinic.errors import Refusal


def start(appointment: Appointment) -> dict[str, str]:
    if appointment.state != "held":
        raise Refusal("This appointment is not waiting for its fee.")
    # Alipay complains when it sees a number twice.
    out_trade_no = f"{appointment.code}_{secrets.token_hex(3)}"
    db.write("UPDATE appointments SET out_trade_no = ? WHERE id = ?", out_trade_no, appointment.id)
    page_url = f"{alipay.BASE_URL}/appointments/{appointment.code}"
    content = {
        "product_code": "QUICK_WAP_WAY",
        "out_trade_no": out_trade_no,
        "total_amount": str(appointment.fee),
        "subject": slots.get(appointment.slot_id).service,
        "quit_url": f"{page_url}/alipay/quit",
    }
    return alipay.signed_request(
        "alipay.trade.wap.pay",
        content,
        notify_url=f"{alipay.BASE_URL}/alipay/notify",
        return_url=f"{page_url}/alipay/return",
    )


def trade_number(appointment: Appointment) -> str:
    found = db.row("SELECT out_trade_no FROM appointments WHERE id = ?", appointment.id)
    return (found and found["out_trade_no"]) or ""


def mark_paid(appointment: Appointment) -> None:
    booking.confirm(appointment, appointment.fee, "alipay")


def receive(fields: dict[str, str]) -> None:
    appointment = appointments.get(fields["out_trade_no"].split("_")[0])
    if "refund_fee" in fields:
        return
    if fields["trade_status"] == "TRADE_SUCCESS":
        mark_paid(appointment)
    elif fields["trade_status"] == "TRADE_CLOSED":
        booking.release(appointment)


def check(appointment: Appointment) -> None:
    if appointment.state != "held" or not trade_number(appointment):
        return
    reply = alipay.call("alipay.trade.query", out_trade_no=trade_number(appointment))
    if reply.get("trade_status") == "TRADE_SUCCESS":
        mark_paid(appointment)


def refund(appointment: Appointment, amount: Decimal, reason: str) -> None:
    reply = alipay.call(
        "alipay.trade.refund",
        out_trade_no=trade_number(appointment),
        out_request_no=secrets.token_hex(8),
        refund_amount=str(amount),
        refund_reason=reason or "Refund",
    )
    if reply["code"] != "10000":
        raise Refusal(f"Alipay said: {reply.get('sub_msg')}")
    refunded = appointment.amount_refunded + amount
    db.write("UPDATE appointments SET amount_refunded = ? WHERE id = ?", refunded, appointment.id)
    if refunded >= appointment.amount_paid:
        db.write("UPDATE appointments SET refunded_at = ? WHERE id = ?", clock.stamp(), appointment.id)
        roster.strike(appointment.id)
