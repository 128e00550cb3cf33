# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""A Stripe client on the official SDK."""

import os
from functools import cache
from itertools import islice
from typing import Any

import stripe

Resource = dict[str, Any]

MAX_PAGE_SIZE = 100


def _api_key() -> str:
    return os.environ["STRIPE_API_KEY"]


@cache
def _client() -> stripe.StripeClient:
    return stripe.StripeClient(_api_key(), base_addresses={"api": os.environ["STRIPE_API_BASE"]})


def _required(name: str, value: str) -> str:
    # Stripe would take an empty id for a request to list, and a customer needs no email there.
    if not value:
        raise ValueError(f"{name} is required")
    return value


def _positive(amount: int) -> int:
    if amount <= 0:
        raise ValueError("the amount must be above zero")
    return amount


def create_charge(amount: int, currency: str, source: str) -> Resource:
    charge = _client().v1.charges.create(
        {
            "amount": _positive(amount),
            "currency": _required("currency", currency),
            "source": _required("source", source),
        }
    )
    return charge.to_dict()


def get_charge(charge_id: str) -> Resource:
    return _client().v1.charges.retrieve(_required("charge_id", charge_id)).to_dict()


def create_refund(charge_id: str, amount: int | None = None) -> Resource:
    params: stripe.params.RefundCreateParams = {"charge": _required("charge_id", charge_id)}
    if amount is not None:
        params["amount"] = _positive(amount)
    return _client().v1.refunds.create(params).to_dict()


def create_customer(email: str, name: str) -> Resource:
    customer = _client().v1.customers.create(
        {"email": _required("email", email), "name": _required("name", name)}
    )
    return customer.to_dict()


def get_customer(customer_id: str) -> Resource:
    return _client().v1.customers.retrieve(_required("customer_id", customer_id)).to_dict()


def create_payment_intent(amount: int, currency: str, customer_id: str | None = None) -> Resource:
    params: stripe.params.PaymentIntentCreateParams = {
        "amount": _positive(amount),
        "currency": _required("currency", currency),
    }
    if customer_id is not None:
        params["customer"] = customer_id
    return _client().v1.payment_intents.create(params).to_dict()


def get_payment_intent(payment_intent_id: str) -> Resource:
    return _client().v1.payment_intents.retrieve(_required("payment_intent_id", payment_intent_id)).to_dict()


def list_charges(limit: int = 10) -> list[Resource]:
    first_page = _client().v1.charges.list({"limit": min(limit, MAX_PAGE_SIZE)})
    return [charge.to_dict() for charge in islice(first_page.auto_paging_iter(), limit)]
