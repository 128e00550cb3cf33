"""Drives the Stripe simulator with the official Python SDK. See conformance.ts for the protocol."""

import os
import sys
from collections.abc import Callable
from typing import TypeVar

import stripe

Failure = TypeVar("Failure", bound=stripe.StripeError)


def failure_of(kind: type[Failure], call: Callable[[], object]) -> Failure:
    try:
        call()
    except kind as error:
        return error
    raise AssertionError(f"The call should have raised {kind.__name__}.")


def check_customers(client: stripe.StripeClient) -> None:
    customers = client.v1.customers
    made = [customers.create({"name": name, "metadata": {"0": "a b+茶"}}) for name in ("A", "B", "C")]
    metadata = customers.retrieve(made[0].id).metadata
    assert metadata is not None
    assert metadata["0"] == "a b+茶"
    assert [each.name for each in customers.list({"limit": 2}).auto_paging_iter()] == ["C", "B", "A"]
    assert customers.delete(made[0].id).deleted
    missing = failure_of(stripe.InvalidRequestError, lambda: customers.retrieve("cus_nobody"))
    assert (missing.http_status, missing.code) == (404, "resource_missing")


def check_charges() -> None:
    """Through the module's own functions, which older code uses."""
    charge = stripe.Charge.create(amount=3000, currency="usd", source="tok_visa")
    first = stripe.Refund.create(charge=charge.id, amount=700, idempotency_key="refund-1")
    assert stripe.Refund.create(charge=charge.id, amount=700, idempotency_key="refund-1").id == first.id
    failure_of(
        stripe.IdempotencyError,
        lambda: stripe.Refund.create(charge=charge.id, amount=800, idempotency_key="refund-1"),
    )
    assert stripe.Refund.create(charge=charge.id).amount == 2300
    refunds = stripe.Charge.retrieve(charge.id, expand=["refunds"]).refunds
    assert refunds is not None
    assert [refund.amount for refund in refunds.data] == [2300, 700]
    declined = failure_of(
        stripe.CardError,
        lambda: stripe.Charge.create(amount=500, currency="usd", source="tok_chargeDeclined"),
    )
    assert declined.code == "card_declined"
    failure_of(stripe.AuthenticationError, lambda: stripe.Charge.list(api_key="nonsense"))


def check_intents(client: stripe.StripeClient) -> None:
    intents = client.v1.payment_intents
    held = intents.create(
        {
            "amount": 2000,
            "currency": "eur",
            "capture_method": "manual",
            "payment_method": "pm_card_visa",
            "confirm": True,
            "automatic_payment_methods": {"enabled": True, "allow_redirects": "never"},
        }
    )
    assert held.status == "requires_capture"
    captured = intents.capture(held.id, {"amount_to_capture": 1500, "expand": ["latest_charge"]})
    assert isinstance(captured.latest_charge, stripe.Charge)
    assert captured.latest_charge.amount_captured == 1500


def check_catalogue(client: stripe.StripeClient) -> None:
    price = client.v1.prices.create(
        {"currency": "jpy", "unit_amount": 1300, "product_data": {"name": "Tea"}, "lookup_key": "tea"}
    )
    found = client.v1.prices.list({"lookup_keys": ["tea"], "active": True})
    assert [each.id for each in found.data] == [price.id]
    coupon = client.v1.coupons.create({"percent_off": 12.5})
    code = client.v1.promotion_codes.create({"promotion": {"type": "coupon", "coupon": coupon.id}})
    assert code.promotion.coupon == coupon.id


def pay() -> str:
    stripe.api_base = os.environ["STRIPE_API_BASE"]
    stripe.api_key = os.environ["STRIPE_API_KEY"]
    client = stripe.StripeClient(stripe.api_key, base_addresses={"api": stripe.api_base})
    endpoint = client.v1.webhook_endpoints.create(
        {"url": os.environ["WEBHOOK_URL"], "enabled_events": ["payment_intent.succeeded"]}
    )
    check_customers(client)
    check_charges()
    check_intents(client)
    check_catalogue(client)
    return str(endpoint.secret)


def verify(body: str, signature: str, secret: str) -> str:
    event = stripe.Webhook.construct_event(body, signature, secret)
    return str(event.data.object["amount_received"])


if __name__ == "__main__":
    print(pay() if sys.argv[1] == "pay" else verify(*sys.argv[2:]))
