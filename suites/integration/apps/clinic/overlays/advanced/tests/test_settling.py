# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import tempfile
import unittest
from decimal import Decimal
from unittest import mock

from clinic import appointments, booking, create_app, day_book, gateway, refunds, roster, settling, trades
from clinic.errors import Refusal

PAID = {"trade_status": "TRADE_SUCCESS", "total_amount": "60.00"}


class SettlingTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        context = create_app(f"{folder.name}/clinic.db").app_context()
        context.push()
        self.addCleanup(context.pop)
        self.code = booking.book(slot_id=1, patient_id=1)
        self.trade = trades.create(appointments.get(self.code))

    def test_a_smaller_amount_confirms_nothing(self) -> None:
        settling.settle(self.trade, {**PAID, "total_amount": "59.99"})
        self.assertEqual(appointments.get(self.code).state, "held")

    def test_a_payment_counts_once(self) -> None:
        settling.settle(self.trade, PAID)
        settling.settle(self.trade, PAID)
        self.assertEqual(roster.queue_numbers(appointments.get(self.code).id), [1])
        self.assertEqual(day_book.totals_by_doctor()["Dr Chen Wei"].kept, Decimal("60.00"))
        self.assertEqual(refunds.where("TRUE"), [])

    def test_a_payment_after_cancelling_is_owed_back(self) -> None:
        booking.cancel(self.code)
        settling.settle(self.trade, PAID)
        self.assertEqual(appointments.get(self.code).state, "cancelled")
        self.assertEqual([refund.amount for refund in refunds.where("TRUE")], [Decimal("60.00")])

    def test_a_refund_with_no_answer_is_reserved_but_not_booked(self) -> None:
        settling.settle(self.trade, PAID)
        with mock.patch.object(gateway, "call", return_value=gateway.Reply("unknown")):
            refunds.request(self.code, "first", Decimal("40.00"), "Goodwill")
            with self.assertRaises(Refusal):
                refunds.request(self.code, "second", Decimal("40.00"), "Goodwill")
        self.assertEqual(appointments.get(self.code).amount_refunded, 0)
