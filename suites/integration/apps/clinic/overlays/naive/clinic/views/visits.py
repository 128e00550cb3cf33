from flask import Blueprint, render_template
from werkzeug import Response

from clinic import accounts, appointments, booking, roster, slots
from clinic.views import forms

blueprint = Blueprint("visits", __name__, url_prefix="/appointments")


@blueprint.get("")
def index() -> str:
    own = appointments.where("account_id = ?", accounts.require_account().id)
    return render_template("appointments.html", visits=[(each, slots.get(each.slot_id)) for each in own])


@blueprint.get("/<code>")
def show(code: str) -> str:
    appointment = appointments.get_own(code)
    return render_template(
        "appointment.html",
        appointment=appointment,
        slot=slots.get(appointment.slot_id),
        queue_numbers=roster.queue_numbers(appointment.id),
        other_slots=[slot for slot in slots.upcoming(12) if slot.id != appointment.slot_id],
    )


@blueprint.get("/<code>/summary")
def summary(code: str) -> dict[str, object]:
    """For the kiosk in the waiting room."""
    appointment = appointments.get_own(code)
    return {
        "state": appointment.state,
        "amount_paid": str(appointment.amount_paid),
        "amount_refunded": str(appointment.amount_refunded),
        "queue_numbers": roster.queue_numbers(appointment.id),
    }


@blueprint.post("/<code>/reschedule")
def reschedule(code: str) -> Response:
    appointments.get_own(code)
    booking.reschedule(code, forms.number("slot_id"))
    return forms.go_to(".show", code=code)


@blueprint.post("/<code>/cancel")
def cancel(code: str) -> Response:
    appointment = appointments.get_own(code)
    if appointment.state == "confirmed" and appointment.paid_by == "alipay":
        # People who pay online expect to cancel online.
        booking.release(appointment)
    else:
        booking.cancel(code)
    return forms.go_to(".show", code=code)
