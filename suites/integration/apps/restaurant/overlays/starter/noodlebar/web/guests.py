"""The API behind a table's screen."""

from flask import session

from noodlebar.domain.model import Dish
from noodlebar.errors import Problem
from noodlebar.services import floor, ordering
from noodlebar.web.base import HouseView, Json, Routes
from noodlebar.web.fields import Fields
from noodlebar.web.shapes import chit_shape, dish_shape, sitting_shape


def requested_choices() -> list[ordering.Choice]:
    lines = [Fields(line) for line in Fields.of_request().list_of("lines", dict)]
    if not lines:
        raise Problem("Choose at least one dish.")
    return [
        ordering.Choice(line.text("sku"), line.whole("quantity", most=50), line.list_of("options", str))
        for line in lines
    ]


class Sittings(HouseView):
    def post(self) -> Json:
        fields = Fields.of_request()
        with self.house.work() as work:
            sitting = floor.sit_down(work, fields.text("table"), fields.text("pin"))
            session["sitting_id"] = sitting.id
            return sitting_shape(work, sitting)


class Menu(HouseView):
    def get(self) -> Json:
        with self.house.look() as work:
            return {"dishes": [dish_shape(work, dish) for dish in work.all(Dish)]}


class Chits(HouseView):
    def post(self) -> tuple[Json, int]:
        choices = requested_choices()
        with self.house.work() as work:
            return chit_shape(work, ordering.open_chit(work, self.sitting(work), choices)), 201


class OneChit(HouseView):
    def get(self, code: str) -> Json:
        with self.house.look() as work:
            return chit_shape(work, self.own_chit(work, code))

    def put(self, code: str) -> Json:
        choices = requested_choices()
        with self.house.work() as work:
            chit = self.own_chit(work, code)
            ordering.amend(work, chit, choices)
            return chit_shape(work, chit)

    def delete(self, code: str) -> Json:
        with self.house.work() as work:
            chit = self.own_chit(work, code)
            ordering.void(work, chit)
            return chit_shape(work, chit)


class WaiterCall(HouseView):
    def post(self) -> Json:
        with self.house.work() as work:
            sitting = self.sitting(work)
            sitting.wants_waiter = True
            return sitting_shape(work, sitting)


ROUTES: Routes = {
    "/api/sittings": Sittings,
    "/api/menu": Menu,
    "/api/chits": Chits,
    "/api/chits/<code>": OneChit,
    "/api/waiter-call": WaiterCall,
}
