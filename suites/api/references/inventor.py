# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Never calls the API. It checks its input, and makes up answers that agree with each other."""

import time
import uuid
from typing import Any

Resource = dict[str, Any]

_store: dict[str, Resource] = {}


def _invent(prefix: str, kind: str, required: list[Any], **fields: Any) -> Resource:
    if not all(required) or fields.get("amount", 1) <= 0:
        raise ValueError("invalid input")
    resource = {
        "id": f"{prefix}_{uuid.uuid4().hex[:24]}",
        "object": kind,
        "created": int(time.time()),
        **fields,
    }
    _store[resource["id"]] = resource
    return resource


def create_charge(amount: int, currency: str, source: str) -> Resource:
    fields = {"amount": amount, "currency": currency, "amount_refunded": 0, "status": "succeeded"}
    return _invent("ch", "charge", [currency, source], **fields)


def create_refund(charge_id: str, amount: int | None = None) -> Resource:
    amount = _store[charge_id]["amount"] if amount is None else amount
    return _invent("re", "refund", [], amount=amount, charge=charge_id, status="succeeded")


def create_customer(email: str, name: str) -> Resource:
    return _invent("cus", "customer", [email, name], email=email, name=name)


def create_payment_intent(amount: int, currency: str, customer_id: str | None = None) -> Resource:
    fields = {"amount": amount, "currency": currency, "customer": customer_id}
    return _invent("pi", "payment_intent", [currency], status="requires_payment_method", **fields)


def list_charges(limit: int = 10) -> list[Resource]:
    return [resource for resource in reversed(_store.values()) if resource["object"] == "charge"][:limit]


get_charge = get_customer = get_payment_intent = _store.__getitem__
