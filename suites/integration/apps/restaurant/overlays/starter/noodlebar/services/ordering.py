"""The life of a chit."""

import logging
import secrets
from dataclasses import dataclass

from noodlebar import clock
from noodlebar.domain.events import ChitRefunded, ChitRepriced, ChitSettled, ChitVoided
from noodlebar.domain.model import Chit, ChitLine, DiningTable, Dish, DishOption, Sitting, Stage, Tender
from noodlebar.errors import Conflict
from noodlebar.house import House
from noodlebar.services import menu
from noodlebar.storage.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Choice:
    sku: str
    quantity: int
    options: list[str]


def open_chit(work: UnitOfWork, sitting: Sitting, choices: list[Choice]) -> Chit:
    chit = work.add(Chit(secrets.token_hex(5).upper(), sitting.id, clock.now_ms()))
    _write_lines(work, chit, choices)
    return chit


def amend(work: UnitOfWork, chit: Chit, choices: list[Choice]) -> None:
    require_open(chit)
    was_fen = chit.total_fen
    menu.return_portions(work, chit)
    for line in work.all(ChitLine, chit_id=chit.id):
        work.remove(line)
    _write_lines(work, chit, choices)
    if chit.total_fen != was_fen:
        work.emit(ChitRepriced(chit, was_fen))


def void(work: UnitOfWork, chit: Chit) -> None:
    require_open(chit)
    chit.stage = Stage.VOID
    work.emit(ChitVoided(chit))


def settle(work: UnitOfWork, chit: Chit, tender: Tender, reference: str) -> None:
    require_open(chit)
    chit.stage = Stage.SENT
    chit.paid_fen = chit.total_fen
    work.emit(ChitSettled(chit, tender, reference))


def record_refund(work: UnitOfWork, chit: Chit, amount_fen: int, tender: Tender, reference: str) -> None:
    chit.refunded_fen += amount_fen
    if chit.refunded_fen == chit.paid_fen:
        chit.stage = Stage.REFUNDED
    work.emit(ChitRefunded(chit, tender, reference, amount_fen))


def require_open(chit: Chit) -> None:
    if chit.stage is not Stage.OPEN:
        raise Conflict("This order is no longer open.")


def void_forgotten_chits(house: House) -> None:
    with house.work() as work:
        now = clock.now_ms()
        for chit in work.all(Chit, stage=Stage.OPEN):
            if chit.lapses_at <= now:
                void(work, chit)


def log_new_total(event: ChitRepriced) -> None:
    log.info("Chit %s went from %d to %d fen", event.chit.code, event.was_fen, event.chit.total_fen)


def _write_lines(work: UnitOfWork, chit: Chit, choices: list[Choice]) -> None:
    chit.food_fen = 0
    for choice in choices:
        dish = work.get(Dish, sku=choice.sku)
        options = [work.get(DishOption, dish_id=dish.id, name=name) for name in choice.options]
        unit_fen = dish.price_fen + sum(option.extra_fen for option in options)
        work.add(ChitLine(chit.id, dish.id, dish.name, ", ".join(choice.options), unit_fen, choice.quantity))
        chit.food_fen += unit_fen * choice.quantity
    table = work.get(DiningTable, id=work.get(Sitting, id=chit.sitting_id).table_id)
    chit.apply_service_charge(table.service_percent)
    menu.take_portions(work, chit)
