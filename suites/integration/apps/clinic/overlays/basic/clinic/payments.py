# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Paying an appointment's fee through Alipay's mobile cashier."""

from collections.abc import Mapping

from clinic import alipay, appointments, booking, clock, day_book, db, notes
from clinic.errors import Refusal

CHANNEL = "alipay"
PAID_STATUSES = ("TRADE_SUCCESS", "TRADE_FINISHED")


@db.transaction()
def start(code: str) -> dict[str, str]:
    """The fields of the form that takes a phone to the cashier."""
    appointment = appointments.get(code)
    if not appointment.is_payable:
        raise Refusal("This appointment is not waiting for its fee.")
    amount = appointment.fee
    # One number for each fee: a second try reuses the trade, and a move to another fee gets a new one.
    out_trade_no = f"{code}_{int(amount * 100)}"
    db.write(
        "INSERT OR IGNORE INTO alipay_orders (out_trade_no, appointment_code, amount) VALUES (?, ?, ?)",
        out_trade_no,
        code,
        amount,
    )
    base_url = alipay.merchant().base_url
    page_url = f"{base_url}/appointments/{code}"
    content = {
        "product_code": "QUICK_WAP_WAY",
        "out_trade_no": out_trade_no,
        "total_amount": str(amount),
        # What the patient is being seen for is none of Alipay's business.
        "subject": f"Willow Lane Clinic {code}",
        "time_expire": alipay.beijing_time(appointment.held_until),
        "quit_url": page_url,
    }
    return alipay.signed_request(
        "alipay.trade.wap.pay", content, notify_url=f"{base_url}/alipay/notify", return_url=page_url
    )


@db.transaction()
def receive(fields: Mapping[str, str]) -> bool:
    """Acts on a notification. False when it is not one to acknowledge."""
    if not alipay.is_our_notification(fields):
        return False
    order = db.row("SELECT * FROM alipay_orders WHERE out_trade_no = ?", fields.get("out_trade_no"))
    if order is None or alipay.amount_in(fields, "total_amount") != order["amount"]:
        return False
    if order["paid_at"] or fields.get("trade_status") not in PAID_STATUSES:
        return True

    out_trade_no, amount = order["out_trade_no"], order["amount"]
    db.write("UPDATE alipay_orders SET paid_at = ? WHERE out_trade_no = ?", clock.stamp(), out_trade_no)
    appointment = appointments.get(order["appointment_code"])
    if appointment.state == "held" and appointment.fee == amount:
        booking.confirm(appointment, amount, CHANNEL)
        day_book.enter(appointment, amount, CHANNEL)
    else:
        notes.add(appointment.id, "Alipay", f"¥{amount} came too late, as {out_trade_no}. Please refund it.")
    return True
