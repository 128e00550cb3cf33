from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from flask import Flask, session
from flask.typing import ResponseReturnValue
from flask.views import MethodView

from noodlebar.domain.model import Chit, Sitting
from noodlebar.errors import NotSignedIn, Problem
from noodlebar.house import House
from noodlebar.storage.unit_of_work import UnitOfWork

Json = dict[str, Any]


class HouseView(MethodView):
    def __init__(self, house: House) -> None:
        self.house = house

    def sitting(self, work: UnitOfWork) -> Sitting:
        sitting = work.find(Sitting, id=session.get("sitting_id"), is_seated=True)
        if sitting is None:
            raise NotSignedIn("Ask a waiter to unlock this screen.")
        return sitting

    def own_chit(self, work: UnitOfWork, code: str) -> Chit:
        """A party has its own chits, and staff have them all."""
        if "staff_id" in session:
            return work.get(Chit, code=code)
        return work.get(Chit, code=code, sitting_id=self.sitting(work).id)


class StaffView(HouseView):
    def dispatch_request(self, **arguments: Any) -> ResponseReturnValue:
        if "staff_id" not in session:
            raise NotSignedIn("This is for staff.")
        return super().dispatch_request(**arguments)


Routes = Mapping[str, type[HouseView]]


def mount(app: Flask, house: House, routes: Routes) -> None:
    for rule, view in routes.items():
        app.add_url_rule(rule, view_func=view.as_view(view.__name__, house))


def configure(app: Flask, house: House) -> None:
    app.secret_key = house.database.session_key()
    app.config.update(SESSION_COOKIE_SAMESITE="Strict", MAX_CONTENT_LENGTH=100_000)
    app.add_template_filter(lambda fen: f"¥{Decimal(fen).scaleb(-2)}", "yuan")
    app.register_error_handler(Problem, lambda problem: ({"problem": str(problem)}, problem.status))
