"""Dishes, and how many portions of each are left today."""

from noodlebar import clock
from noodlebar.domain.events import Event
from noodlebar.domain.model import Chit, ChitLine, Dish, Portions, SetPart
from noodlebar.errors import Conflict
from noodlebar.storage.unit_of_work import UnitOfWork


def parts_of(work: UnitOfWork, dish_id: int) -> list[Dish]:
    """What the kitchen really makes for a dish."""
    part_ids = [part.dish_id for part in work.all(SetPart, set_id=dish_id)]
    return [work.get(Dish, id=part_id) for part_id in part_ids or [dish_id]]


def portions_left(work: UnitOfWork, dish: Dish) -> int:
    today = clock.trading_day(clock.now_ms())
    left = []
    for part in parts_of(work, dish.id):
        portions = work.find(Portions, dish_id=part.id, day=today)
        left.append(part.daily_portions - (portions.taken if portions else 0))
    return min(left)


def take_portions(work: UnitOfWork, chit: Chit) -> None:
    for line in work.all(ChitLine, chit_id=chit.id):
        for part in parts_of(work, line.dish_id):
            portions = _portions_for(work, part, chit)
            portions.taken += line.quantity
            if portions.taken > part.daily_portions:
                raise Conflict(f"There is not enough {part.name} left today.")


def return_portions(work: UnitOfWork, chit: Chit) -> None:
    for line in work.all(ChitLine, chit_id=chit.id):
        for part in parts_of(work, line.dish_id):
            _portions_for(work, part, chit).taken -= line.quantity


def free_portions(work: UnitOfWork, event: Event) -> None:
    return_portions(work, event.chit)


def _portions_for(work: UnitOfWork, dish: Dish, chit: Chit) -> Portions:
    day = clock.trading_day(chit.opened_at)
    return work.find(Portions, dish_id=dish.id, day=day) or work.add(Portions(dish.id, day))
