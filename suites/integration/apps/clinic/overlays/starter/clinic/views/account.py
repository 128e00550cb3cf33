import re

from flask import Blueprint, redirect, render_template
from werkzeug import Response

from clinic import accounts
from clinic.views import forms

blueprint = Blueprint("account", __name__)


@blueprint.get("/sign-in")
def sign_in_page() -> str:
    return render_template("sign_in.html")


@blueprint.post("/sign-in")
def sign_in() -> Response:
    token = accounts.sign_in(forms.text("phone"), forms.text("password"))
    wanted = forms.text("next")
    response = redirect(wanted if re.fullmatch(r"(/[\w-]+)+", wanted) else "/", 303)
    response.set_cookie(accounts.COOKIE, token, httponly=True, samesite="Lax")
    return response


@blueprint.post("/sign-out")
def sign_out() -> Response:
    accounts.sign_out()
    return forms.go_to("timetable.index")


@blueprint.get("/family")
def family() -> str:
    patients = accounts.family(accounts.require_account())
    return render_template("family.html", patients=patients, relations=accounts.RELATIONS)


@blueprint.post("/family")
def add_to_family() -> Response:
    accounts.add_to_family(accounts.require_account(), forms.text("name"), forms.text("relation"))
    return forms.go_to(".family")
