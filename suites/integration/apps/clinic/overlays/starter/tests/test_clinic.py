import os
import tempfile
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

from flask.testing import FlaskClient

from clinic import create_app

GENERAL, GENERAL_NEXT_DAY, SPECIALIST = 1, 2, 7
LIN, ZHAO = 1, 2


class ClinicTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.app = create_app(str(self.folder / "clinic.db"))
        self.lin = self.sign_in("13800000001")
        self.zhao = self.sign_in("13800000002")
        self.reception = self.sign_in("13800000009")

    def sign_in(self, phone: str) -> FlaskClient:
        client = self.app.test_client()
        client.post("/sign-in", data={"phone": phone, "password": "willow-lane"})
        return client

    def book(self, slot_id: int = GENERAL) -> str:
        """Returns the path of the appointment's page."""
        return self.lin.post(f"/slots/{slot_id}/book", data={"patient_id": LIN}).location

    def book_and_pay(self) -> str:
        page = self.book()
        self.reception.post(f"/reception{page}/take-fee")
        return page

    def summary(self, page: str) -> Any:
        return self.lin.get(f"{page}/summary").json

    def test_an_appointment_is_private_to_its_family_and_reception(self) -> None:
        page = self.book()
        self.assertIn('data-appointment-state="held"', self.lin.get(page).text)
        self.assertEqual(self.zhao.get(page).status_code, 404)
        self.assertEqual(self.app.test_client().get(page).status_code, 401)
        self.assertEqual(self.lin.post(f"/reception{page}/take-fee").status_code, 403)
        self.assertEqual(self.zhao.post("/slots/1/book", data={"patient_id": LIN}).status_code, 403)

    def test_paying_at_the_desk_confirms_and_reaches_the_day_book(self) -> None:
        page = self.book_and_pay()
        self.assertEqual(self.summary(page)["queue_numbers"], [1])
        self.assertIn("¥60.00 kept, ¥42.00 to the doctor", self.reception.get("/reception").text)
        self.assertEqual(self.lin.post(f"{page}/cancel").status_code, 409)
        self.reception.post(f"/reception{page}/check-in")
        self.assertEqual(self.summary(page)["state"], "arrived")

    def test_a_cancelled_place_goes_to_the_waiting_list(self) -> None:
        pages = [self.book() for _ in range(4)]
        self.assertEqual(self.zhao.post("/slots/1/book", data={"patient_id": ZHAO}).status_code, 409)
        self.zhao.post("/slots/1/wait", data={"patient_id": ZHAO})
        self.lin.post(f"{pages[0]}/cancel")
        self.assertIn("state held", self.zhao.get("/appointments").text)

    def test_only_an_unpaid_appointment_moves_to_another_fee(self) -> None:
        held, paid = self.book(), self.book_and_pay()
        self.lin.post(f"{held}/reschedule", data={"slot_id": SPECIALIST})
        self.assertIn("¥180.00 kept", self.pay_and_read_day_book(held))
        self.assertEqual(self.lin.post(f"{paid}/reschedule", data={"slot_id": SPECIALIST}).status_code, 409)
        moved = self.lin.post(f"{paid}/reschedule", data={"slot_id": GENERAL_NEXT_DAY})
        self.assertEqual(moved.status_code, 303)

    def pay_and_read_day_book(self, page: str) -> str:
        self.reception.post(f"/reception{page}/take-fee")
        return self.reception.get("/reception").text

    def test_the_jobs_release_a_hold_that_has_lapsed(self) -> None:
        held, paid = self.book(), self.book_and_pay()
        offset = self.folder / "offset"
        offset.write_text(str(60 * 60_000))
        with mock.patch.dict(os.environ, CLOCK_OFFSET_FILE=str(offset)):
            self.reception.post("/reception/jobs")
        self.assertEqual(self.summary(held)["state"], "cancelled")
        self.assertEqual(self.summary(paid)["state"], "confirmed")

    def test_calling_a_slot_off_hands_fees_back(self) -> None:
        held, paid = self.book(), self.book_and_pay()
        self.reception.post("/reception/slots/1/call-off")
        self.assertEqual(self.summary(held)["state"], "cancelled")
        self.assertEqual(self.summary(paid)["amount_refunded"], "60.00")
        self.assertEqual(self.summary(paid)["queue_numbers"], [])
        self.assertIn("¥0.00 kept, ¥0.00 to the doctor", self.reception.get("/reception").text)

    def test_notes_are_for_reception_alone(self) -> None:
        page = self.book()
        self.reception.post(f"/reception{page}/notes", data={"body": "Needs the ramp"})
        self.assertIn("Needs the ramp", self.reception.get(f"/reception{page}").text)
        self.assertNotIn("Needs the ramp", self.lin.get(page).text)

    def test_a_family_can_grow(self) -> None:
        self.lin.post("/family", data={"name": "Lin Guoqiang", "relation": "parent"})
        self.assertIn("Lin Guoqiang", self.lin.get("/slots/1").text)
