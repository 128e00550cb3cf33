from flask import Blueprint, render_template
from werkzeug import Response

from clinic import accounts, appointments, day_book, desk, jobs, money, notes, slots
from clinic.views import forms

blueprint = Blueprint("reception", __name__, url_prefix="/reception")


@blueprint.before_request
def keep_patients_out() -> None:
    accounts.require_reception()


@blueprint.get("")
def index() -> str:
    expected = appointments.where("cancelled_at IS NULL AND refunded_at IS NULL AND checked_in_at IS NULL")
    return render_template(
        "reception.html", expected=expected, doctors=slots.doctors(), totals=day_book.totals_by_doctor()
    )


@blueprint.post("/slots")
def add_slot() -> Response:
    slot_id = slots.add(
        doctor_id=forms.number("doctor_id"),
        service=forms.text("service"),
        starts_at=forms.local_time("starts_at"),
        fee=money.from_form(forms.text("fee")),
        places=forms.number("places"),
    )
    return forms.go_to("timetable.show", slot_id=slot_id)


@blueprint.post("/slots/<int:slot_id>/call-off")
def call_off(slot_id: int) -> Response:
    desk.call_off(slot_id)
    return forms.go_to("timetable.show", slot_id=slot_id)


@blueprint.get("/appointments/<code>")
def show(code: str) -> str:
    appointment = appointments.get(code)
    slot = slots.get(appointment.slot_id)
    return render_template("desk.html", appointment=appointment, slot=slot, notes=notes.about(appointment.id))


@blueprint.post("/appointments/<code>/take-fee")
def take_fee(code: str) -> Response:
    desk.take_fee(code)
    return forms.go_to(".show", code=code)


@blueprint.post("/appointments/<code>/check-in")
def check_in(code: str) -> Response:
    desk.check_in(code)
    return forms.go_to(".show", code=code)


@blueprint.post("/appointments/<code>/notes")
def add_note(code: str) -> Response:
    notes.add(appointments.get(code).id, accounts.require_reception().name, forms.text("body"))
    return forms.go_to(".show", code=code)


@blueprint.post("/jobs")
def run_jobs() -> Response:
    jobs.run_all()
    return forms.go_to(".index")
