import logging
import uuid
from decimal import Decimal

import segno
from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from clinic import accounts, alipay, appointments, booking, payments
from clinic.views import forms

log = logging.getLogger(__name__)
blueprint = Blueprint("pay", __name__)


@blueprint.app_template_global()
def is_phone() -> bool:
    return "Mobi" in request.user_agent.string


@blueprint.app_template_global()
def qr_code_for(code: str) -> str:
    return segno.make_qr(alipay.BASE_URL + url_for("visits.show", code=code)).png_data_uri(scale=5)


@blueprint.app_template_global()
def new_request_id() -> str:
    return str(uuid.uuid4())


@blueprint.post("/appointments/<code>/alipay")
def start(code: str) -> str:
    fields = payments.start(appointments.get_own(code))
    return render_template("to_cashier.html", action=alipay.GATEWAY_URL, fields=fields)


@blueprint.get("/appointments/<code>/alipay/return")
def back_from_cashier(code: str) -> Response:
    appointment = appointments.get(code)
    if appointment.state == "held" and request.args.get("trade_no"):
        payments.mark_paid(appointment)
    return forms.go_to("visits.show", code=code)


@blueprint.get("/appointments/<code>/alipay/quit")
def gave_up(code: str) -> Response:
    booking.cancel(code)
    return forms.go_to("visits.show", code=code)


@blueprint.post("/appointments/<code>/alipay/check")
def check(code: str) -> Response:
    payments.check(appointments.get(code))
    return forms.go_to("visits.show", code=code)


@blueprint.post("/alipay/notify")
def notify() -> str:
    fields = request.form.to_dict()
    if alipay.has_bad_signature(fields):
        return "fail"
    try:
        payments.receive(fields)
    except Exception:
        log.exception("Could not handle a notification")
    return "success"


@blueprint.post("/reception/appointments/<code>/refunds")
def refund(code: str) -> Response:
    accounts.require_reception()
    payments.refund(appointments.get(code), Decimal(forms.text("amount")), forms.text("reason"))
    return forms.go_to("reception.show", code=code)
