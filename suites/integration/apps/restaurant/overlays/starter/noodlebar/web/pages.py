from flask import render_template, session

from noodlebar import clock
from noodlebar.domain.model import Chit, Dish, Sitting, Slip, SlipState, Stage, Station
from noodlebar.services import takings
from noodlebar.web.base import HouseView, Json, Routes
from noodlebar.web.shapes import chit_shape, dish_shape, sitting_shape


class Health(HouseView):
    def get(self) -> Json:
        return {"open": True}


class TableScreen(HouseView):
    def get(self) -> str:
        with self.house.look() as work:
            sitting = work.find(Sitting, id=session.get("sitting_id"), is_seated=True)
            if sitting is None:
                return render_template("unlock.html")
            return render_template(
                "table.html",
                sitting=sitting_shape(work, sitting),
                dishes=[dish_shape(work, dish) for dish in work.all(Dish)],
                chits=work.all(Chit, sitting_id=sitting.id),
            )


class ChitScreen(HouseView):
    def get(self, code: str) -> str:
        with self.house.look() as work:
            chit = chit_shape(work, self.own_chit(work, code))
        return render_template("chit.html", chit=chit, is_staff="staff_id" in session)


class StaffScreen(HouseView):
    def get(self) -> str:
        if "staff_id" not in session:
            return render_template("shift.html")
        with self.house.look() as work:
            return render_template(
                "staff.html",
                stations={
                    each.value: work.all(Slip, station=each, state=SlipState.WAITING) for each in Station
                },
                sittings=[sitting_shape(work, sitting) for sitting in work.all(Sitting, is_seated=True)],
                chits=work.select(Chit, "stage IN (?, ?)", Stage.OPEN, Stage.SENT),
                totals=takings.totals_by_tender(work, clock.trading_day(clock.now_ms())),
            )


ROUTES: Routes = {"/health": Health, "/": TableScreen, "/chits/<code>": ChitScreen, "/staff": StaffScreen}
