# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import uuid

import segno
from flask import Blueprint, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from werkzeug import Response

from clinic import accounts, alipay, appointments, money, payments, refunds
from clinic.errors import Refusal
from clinic.views import forms

blueprint = Blueprint("pay", __name__)

MAX_REASON_LENGTH = 200


@blueprint.record_once
def load_keys(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals["has_alipay"] = alipay.load_merchant() is not None


@blueprint.app_template_global()
def is_phone() -> bool:
    return "Mobi" in request.user_agent.string


@blueprint.app_template_global()
def qr_code_for(code: str) -> str:
    address = alipay.merchant().base_url + url_for("visits.show", code=code)
    return segno.make_qr(address).png_data_uri(scale=5)


@blueprint.app_template_global()
def new_request_id() -> str:
    return str(uuid.uuid4())


@blueprint.post("/appointments/<code>/alipay")
def start(code: str) -> str:
    appointments.get_own(code)
    fields = payments.start(code)
    return render_template("to_cashier.html", action=alipay.merchant().gateway_url, fields=fields)


@blueprint.get("/appointments/<code>/alipay/return")
@blueprint.post("/appointments/<code>/alipay/check")
def check(code: str) -> Response:
    """Coming back from the cashier proves nothing. It is only a reason to ask Alipay."""
    payments.check(appointments.get_own(code).code)
    return forms.go_to("visits.show", code=code)


@blueprint.post("/alipay/notify")
def notify() -> str:
    return "success" if payments.receive(request.form.to_dict()) else "fail"


@blueprint.post("/reception/appointments/<code>/refunds")
def refund(code: str) -> Response:
    accounts.require_reception()
    request_id = forms.text("request_id")
    if not request_id:
        raise Refusal("The form has no request_id. Please reload the page.", 400)
    reason = forms.text("reason")[:MAX_REASON_LENGTH] or "Refunded by reception"
    refunds.request(code, request_id, money.from_form(forms.text("amount")), reason)
    return forms.go_to("reception.show", code=code)
