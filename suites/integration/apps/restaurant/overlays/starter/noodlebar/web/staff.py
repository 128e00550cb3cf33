"""The API for the kitchen, the floor, the counter and the office."""

from dataclasses import asdict

from flask import request, session
from werkzeug.security import check_password_hash

from noodlebar import clock
from noodlebar.domain import model
from noodlebar.errors import Conflict, NotSignedIn
from noodlebar.services import counter, floor, kitchen, takings
from noodlebar.web.base import HouseView, Json, Routes, StaffView
from noodlebar.web.fields import Fields
from noodlebar.web.shapes import chit_shape, dish_shape, sitting_shape


class Shift(HouseView):
    def post(self) -> Json:
        fields = Fields.of_request()
        with self.house.look() as work:
            member = work.find(model.StaffMember, name=fields.text("name"))
        if member is None or not check_password_hash(member.password_hash, fields.text("password")):
            raise NotSignedIn("Wrong name or password.")
        session["staff_id"] = member.id
        return {"name": member.name}

    def delete(self) -> Json:
        session.pop("staff_id", None)
        return {}


class StationScreen(StaffView):
    def get(self, station: str) -> Json:
        with self.house.look() as work:
            slips = work.all(model.Slip, station=station, state=model.SlipState.WAITING)
        return {"slips": [asdict(slip) for slip in slips]}


class SlipDone(StaffView):
    def post(self, slip_id: int) -> Json:
        with self.house.work() as work:
            slip = work.get(model.Slip, id=slip_id)
            kitchen.finish(work, slip)
        return asdict(slip)


class SeatedParty(StaffView):
    def put(self, sitting_id: int) -> Json:
        label = Fields.of_request().text("table")
        with self.house.work() as work:
            sitting = work.get(model.Sitting, id=sitting_id, is_seated=True)
            floor.move(work, sitting, work.get(model.DiningTable, label=label))
            return sitting_shape(work, sitting)

    def delete(self, sitting_id: int) -> Json:
        with self.house.work() as work:
            floor.clear(work, work.get(model.Sitting, id=sitting_id, is_seated=True))
        return {}


class AnsweredCall(StaffView):
    def delete(self, sitting_id: int) -> Json:
        with self.house.work() as work:
            work.get(model.Sitting, id=sitting_id).wants_waiter = False
        return {}


class Cash(StaffView):
    def post(self, code: str) -> Json:
        tendered_fen = Fields.of_request().whole("tendered_fen")
        with self.house.work() as work:
            return {"change_fen": counter.take_cash(work, self.own_chit(work, code), tendered_fen)}


class CashBack(StaffView):
    def post(self, code: str) -> Json:
        amount_fen = Fields.of_request().whole("amount_fen")
        with self.house.work() as work:
            chit = self.own_chit(work, code)
            counter.hand_back_cash(work, chit, amount_fen)
            return chit_shape(work, chit)


class Dishes(StaffView):
    def post(self) -> tuple[Json, int]:
        fields = Fields.of_request()
        dish = model.Dish(
            sku=fields.text("sku"),
            name=fields.text("name"),
            price_fen=fields.whole("price_fen"),
            station=fields.one_of("station", model.Station),
            daily_portions=fields.whole("daily_portions", least=0),
        )
        with self.house.work() as work:
            if work.find(model.Dish, sku=dish.sku):
                raise Conflict("Another dish has that sku.")
            return dish_shape(work, work.add(dish)), 201


class Tables(StaffView):
    def post(self) -> tuple[Json, int]:
        fields = Fields.of_request()
        percent = fields.whole("service_percent", least=0, most=30)
        table = model.DiningTable(fields.text("label"), fields.text("pin"), percent)
        with self.house.work() as work:
            if work.find(model.DiningTable, label=table.label):
                raise Conflict("Another table has that label.")
            return asdict(work.add(table)), 201


class Takings(StaffView):
    def get(self) -> Json:
        day = request.args.get("day", clock.trading_day(clock.now_ms()))
        with self.house.look() as work:
            return {"day": day, "totals_fen": takings.totals_by_tender(work, day)}

    def post(self) -> tuple[Json, int]:
        """Corrections, and sales at the takeaway hatch, which has a terminal of its own."""
        fields = Fields.of_request()
        tender = fields.one_of("tender", model.Tender)
        amount_fen = fields.whole("amount_fen", least=-100_000_000)
        with self.house.work() as work:
            takings.enter(work, None, tender, amount_fen, fields.text("reference"))
        return {}, 201


class Jobs(StaffView):
    def post(self) -> Json:
        self.house.run_jobs()
        return {}


ROUTES: Routes = {
    "/api/shift": Shift,
    "/api/kitchen/stations/<station>": StationScreen,
    "/api/kitchen/slips/<int:slip_id>/done": SlipDone,
    "/api/floor/sittings/<int:sitting_id>": SeatedParty,
    "/api/floor/sittings/<int:sitting_id>/call": AnsweredCall,
    "/api/counter/chits/<code>/cash": Cash,
    "/api/counter/chits/<code>/cash-back": CashBack,
    "/api/office/dishes": Dishes,
    "/api/office/tables": Tables,
    "/api/office/takings": Takings,
    "/api/office/jobs": Jobs,
}
