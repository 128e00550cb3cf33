"""What the API and the templates are told about things."""

from dataclasses import asdict

from noodlebar.domain.model import Chit, ChitLine, DiningTable, Dish, DishOption, Sitting, Slip
from noodlebar.services import menu
from noodlebar.storage.unit_of_work import UnitOfWork
from noodlebar.web.base import Json


def dish_shape(work: UnitOfWork, dish: Dish) -> Json:
    return {
        "sku": dish.sku,
        "name": dish.name,
        "price_fen": dish.price_fen,
        "portions_left": menu.portions_left(work, dish),
        "options": [asdict(option) for option in work.all(DishOption, dish_id=dish.id)],
    }


def chit_shape(work: UnitOfWork, chit: Chit) -> Json:
    return {
        "code": chit.code,
        "stage": chit.stage,
        "lines": [asdict(line) for line in work.all(ChitLine, chit_id=chit.id)],
        "service_fen": chit.total_fen - chit.food_fen,
        "total_fen": chit.total_fen,
        "paid_fen": chit.paid_fen,
        "refunded_fen": chit.refunded_fen,
        "slips": [asdict(slip) for slip in work.all(Slip, chit_id=chit.id)],
    }


def sitting_shape(work: UnitOfWork, sitting: Sitting) -> Json:
    return {
        "id": sitting.id,
        "table": work.get(DiningTable, id=sitting.table_id).label,
        "wants_waiter": sitting.wants_waiter,
    }
