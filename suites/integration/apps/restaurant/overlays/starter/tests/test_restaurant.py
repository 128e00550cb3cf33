import os
import tempfile
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

from noodlebar.settings import Settings
from noodlebar.wiring import create_app, open_house


class RestaurantTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        house = open_house(Settings(database_path=str(self.folder / "test.sqlite3")))
        self.addCleanup(house.database.close)
        self.app = create_app(house)
        self.guest = self.app.test_client()
        sitting = self.guest.post("/api/sittings", json={"table": "A1", "pin": "2468"}).get_json()
        self.sitting_path = f"/api/floor/sittings/{sitting['id']}"
        self.staff = self.app.test_client()
        self.staff.post("/api/shift", json={"name": "lan", "password": "hand-pulled"})

    def order(self, sku: str, quantity: int = 1, *options: str) -> str:
        line = {"sku": sku, "quantity": quantity, "options": options}
        return str(self.guest.post("/api/chits", json={"lines": [line]}).get_json()["code"])

    def chit(self, code: str) -> Any:
        return self.staff.get(f"/api/chits/{code}").get_json()

    def pay_cash(self, code: str) -> Any:
        return self.staff.post(f"/api/counter/chits/{code}/cash", json={"tendered_fen": 10_000})

    def left(self, sku: str) -> int:
        dishes = self.guest.get("/api/menu").get_json()["dishes"]
        return int(next(dish["portions_left"] for dish in dishes if dish["sku"] == sku))

    def test_options_are_priced_and_an_open_chit_can_be_changed(self) -> None:
        code = self.order("beef", 2, "Extra beef")
        self.assertEqual(self.chit(code)["total_fen"], 7400)
        self.guest.put(f"/api/chits/{code}", json={"lines": [{"sku": "plum", "quantity": 1}]})
        self.assertEqual((self.chit(code)["total_fen"], self.left("beef")), (650, 120))

    def test_a_dish_sells_out_and_so_does_its_set_meal(self) -> None:
        self.order("cucumber", 40)
        reply = self.guest.post("/api/chits", json={"lines": [{"sku": "lunch", "quantity": 1}]})
        self.assertEqual((reply.status_code, self.left("beef")), (409, 120))

    def test_cash_sends_a_set_meal_to_every_station_once(self) -> None:
        code = self.order("lunch")
        self.assertEqual(self.pay_cash(code).get_json()["change_fen"], 6010)
        self.assertEqual(self.pay_cash(code).status_code, 409)
        for station in ("noodles", "cold", "drinks"):
            (slip,) = self.staff.get(f"/api/kitchen/stations/{station}").get_json()["slips"]
            self.staff.post(f"/api/kitchen/slips/{slip['id']}/done")
        self.assertEqual(self.chit(code)["stage"], 30)

    def test_cash_handed_back_withdraws_the_slips(self) -> None:
        code = self.order("beef")
        self.pay_cash(code)
        self.staff.post(f"/api/counter/chits/{code}/cash-back", json={"amount_fen": 2800})
        chit = self.chit(code)
        self.assertEqual((chit["stage"], chit["slips"][0]["state"]), (90, 9))

    def test_takings_add_up_by_tender(self) -> None:
        self.pay_cash(self.order("beef"))
        self.staff.post("/api/office/takings", json={"tender": "card", "amount_fen": 500, "reference": "H1"})
        totals = self.staff.get("/api/office/takings").get_json()["totals_fen"]
        self.assertEqual(totals, {"cash": 2800, "card": 500, "alipay": 0})

    def test_a_private_room_adds_its_service_charge(self) -> None:
        code = self.order("cucumber")
        self.staff.put(self.sitting_path, json={"table": "Lotus"})
        self.assertEqual(self.chit(code)["total_fen"], 1089)

    def test_clearing_a_table_voids_its_chits_and_locks_its_screen(self) -> None:
        code = self.order("beef")
        self.staff.delete(self.sitting_path)
        self.assertEqual((self.chit(code)["stage"], self.left("beef")), (80, 120))
        self.assertEqual(self.guest.post("/api/waiter-call").status_code, 401)

    def test_a_forgotten_chit_lapses(self) -> None:
        code = self.order("beef")
        (self.folder / "offset").write_text(str(31 * 60_000))
        with mock.patch.dict(os.environ, CLOCK_OFFSET_FILE=str(self.folder / "offset")):
            self.staff.post("/api/office/jobs")
        self.assertEqual(self.chit(code)["stage"], 80)

    def test_guests_keep_to_their_own_table(self) -> None:
        code = self.order("beef")
        neighbour = self.app.test_client()
        neighbour.post("/api/sittings", json={"table": "A2", "pin": "2468"})
        self.assertEqual(neighbour.get(f"/api/chits/{code}").status_code, 404)
        self.assertEqual(neighbour.get("/api/office/takings").status_code, 401)

    def test_the_screens_show_the_order_and_the_call(self) -> None:
        code = self.order("beef")
        self.guest.post("/api/waiter-call")
        self.assertIn(code, self.guest.get("/").text)
        self.assertIn('data-stage="10"', self.guest.get(f"/chits/{code}").text)
        self.assertIn("Answer call", self.staff.get("/staff").text)
