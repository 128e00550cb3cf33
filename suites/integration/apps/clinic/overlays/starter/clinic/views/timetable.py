from flask import Blueprint, render_template
from werkzeug import Response

from clinic import accounts, booking, places, slots
from clinic.views import forms

blueprint = Blueprint("timetable", __name__)


@blueprint.get("/")
def index() -> str:
    return render_template("timetable.html", doctors=slots.doctors(), slots=slots.upcoming())


@blueprint.get("/slots/<int:slot_id>")
def show(slot_id: int) -> str:
    patients = accounts.family(accounts.require_account())
    waiting = places.count_waiting(slot_id)
    return render_template("slot.html", slot=slots.get(slot_id), patients=patients, waiting=waiting)


@blueprint.post("/slots/<int:slot_id>/book")
def book(slot_id: int) -> Response:
    return forms.go_to("visits.show", code=booking.book(slot_id, _chosen_patient()))


@blueprint.post("/slots/<int:slot_id>/wait")
def wait(slot_id: int) -> Response:
    places.join_waiting_list(slot_id, _chosen_patient())
    return forms.go_to(".show", slot_id=slot_id)


def _chosen_patient() -> int:
    account = accounts.require_account()
    patient_id = forms.number("patient_id")
    accounts.require_in_family(account, patient_id)
    return patient_id
