"""Reading a form, and answering it."""

from datetime import datetime
from typing import Any

from flask import redirect, request, url_for
from werkzeug import Response

from clinic import clock
from clinic.errors import Refusal


def text(name: str) -> str:
    return request.form.get(name, "").strip()


def number(name: str) -> int:
    typed = text(name)
    if not typed.isdecimal() or len(typed) > 9:
        raise Refusal(f"The field {name} must be a whole number.", 400)
    return int(typed)


def local_time(name: str) -> datetime:
    try:
        return datetime.fromisoformat(text(name)).replace(tzinfo=clock.CLINIC_ZONE)
    except ValueError:
        raise Refusal(f"The field {name} must be a date and a time.", 400) from None


def go_to(endpoint: str, **values: Any) -> Response:
    return redirect(url_for(endpoint, **values), 303)
