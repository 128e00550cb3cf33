"""Subscribes, upgrades, renews on a test clock and cancels, with the official Python SDK."""

import os

import stripe

APRIL_1 = 1_901_232_000  # 2030
DAY = 86_400


def main() -> None:
    address = os.environ["STRIPE_API_BASE"]
    api = stripe.StripeClient(os.environ["STRIPE_API_KEY"], base_addresses={"api": address}).v1
    clocks = api.test_helpers.test_clocks
    clock = clocks.create({"frozen_time": APRIL_1})
    customer = api.customers.create({"test_clock": clock.id, "source": "tok_visa"})
    price = api.prices.create(
        {
            "currency": "jpy",
            "unit_amount": 1300,
            "recurring": {"interval": "month"},
            "product_data": {"name": "Rota"},
        }
    )
    subscription = api.subscriptions.create({"customer": customer.id, "items": [{"price": price.id}]})
    item = subscription["items"].data[0]
    assert (subscription.status, item.current_period_end) == ("active", APRIL_1 + 30 * DAY)

    clocks.advance(clock.id, {"frozen_time": APRIL_1 + 15 * DAY})
    api.subscriptions.update(subscription.id, {"items": [{"id": item.id, "quantity": 2}]})
    clocks.advance(clock.id, {"frozen_time": APRIL_1 + 31 * DAY})
    renewal = api.invoices.list({"subscription": subscription.id}).data[0]
    assert [line.amount for line in renewal.lines.data] == [-650, 1300, 2600]
    assert api.subscriptions.cancel(subscription.id).status == "canceled"


if __name__ == "__main__":
    main()
