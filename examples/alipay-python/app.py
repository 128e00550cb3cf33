"""A museum's ticket office. A visitor orders a ticket, and pays by scanning an Alipay QR code."""

import os
import secrets

from flask import Flask, abort, request, session
from flask.typing import ResponseReturnValue

import gateway
import payments
import store

PRICES_FEN = {"adult": 8000, "student": 4050, "evening": 1990}
# These stand in for real accounts.
PASSWORDS = {"mei": "mei-password", "jun": "jun-password"}

app = Flask(__name__)
app.secret_key = os.environ["SECRET_KEY"]


def visitor() -> str:
    if "visitor" not in session:
        abort(401)
    return str(session["visitor"])


def own_order(order_id: int) -> store.Order:
    name = visitor()
    order = store.order_by_id(order_id)
    if order is None or order.visitor != name:
        abort(404)
    return order


@app.post("/login")
def log_in() -> ResponseReturnValue:
    name = request.form["name"]
    password = request.form["password"]
    if name not in PASSWORDS or not secrets.compare_digest(PASSWORDS[name].encode(), password.encode()):
        abort(401)
    session["visitor"] = name
    return "", 204


@app.post("/orders")
def place_order() -> ResponseReturnValue:
    name = visitor()
    kind = request.form["ticket"]
    if kind not in PRICES_FEN:
        abort(400)
    return show_order(store.add_order(name, kind, PRICES_FEN[kind])), 201


@app.get("/orders/<int:order_id>")
def show_order(order_id: int) -> dict[str, object]:
    order = own_order(order_id)
    return {
        "id": order.id,
        "status": order.status,
        "price": gateway.yuan(order.price_fen),
        "tickets": store.tickets_of(order),
    }


@app.post("/orders/<int:order_id>/qr")
def show_qr_code(order_id: int) -> ResponseReturnValue:
    qr_code = payments.qr_code_for(own_order(order_id))
    if qr_code is None:
        return {"error": "This order is already paid."}, 409
    return {"qr_code": qr_code}


@app.post("/orders/<int:order_id>/poll")
def poll(order_id: int) -> ResponseReturnValue:
    """The screen that shows the code calls this every few seconds."""
    payments.ask_alipay(own_order(order_id))
    return show_order(order_id)


@app.post("/alipay/notify")
def notify() -> ResponseReturnValue:
    return "success" if payments.accept_notification(request.form.to_dict()) else ("failure", 400)


@app.errorhandler(gateway.AlipayError)
def alipay_failed(error: gateway.AlipayError) -> ResponseReturnValue:
    app.logger.warning("%s", error)
    return {"error": "Alipay cannot be reached. Please try again."}, 502


if __name__ == "__main__":
    store.create_tables()
    app.run(port=int(os.environ["PORT"]))
