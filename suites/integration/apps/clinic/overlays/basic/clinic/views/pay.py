# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import segno
from flask import Blueprint, render_template, request, url_for
from flask.blueprints import BlueprintSetupState

from clinic import alipay, appointments, payments

blueprint = Blueprint("pay", __name__)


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


@blueprint.post("/appointments/<code>/alipay")
def start(code: str) -> str:
    appointments.get_own(code)
    fields = payments.start(code)
    return render_template("to_cashier.html", action=alipay.merchant().gateway_url, fields=fields)


@blueprint.post("/alipay/notify")
def notify() -> str:
    return "success" if payments.receive(request.form.to_dict()) else "fail"
