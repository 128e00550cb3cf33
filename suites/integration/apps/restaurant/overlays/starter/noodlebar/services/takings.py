"""The journal from which the drawer is counted and the accounts are made."""

from noodlebar import clock
from noodlebar.domain.events import ChitRefunded, ChitSettled
from noodlebar.domain.model import Taking, Tender
from noodlebar.storage.unit_of_work import UnitOfWork


def enter(work: UnitOfWork, chit_id: int | None, tender: Tender, amount_fen: int, reference: str) -> None:
    now = clock.now_ms()
    work.add(Taking(chit_id, tender, amount_fen, reference, now, clock.trading_day(now)))


def enter_payment(work: UnitOfWork, event: ChitSettled) -> None:
    enter(work, event.chit.id, event.tender, event.chit.paid_fen, event.reference)


def enter_refund(work: UnitOfWork, event: ChitRefunded) -> None:
    enter(work, event.chit.id, event.tender, -event.amount_fen, event.reference)


def totals_by_tender(work: UnitOfWork, day: str) -> dict[str, int]:
    totals = {tender.value: 0 for tender in Tender}
    for taking in work.all(Taking, day=day):
        totals[taking.tender.value] += taking.amount_fen
    return totals
