# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""The cash drawer."""

from noodlebar.domain.model import Chit, Taking, Tender
from noodlebar.errors import Conflict, Problem
from noodlebar.services import ordering
from noodlebar.storage.unit_of_work import UnitOfWork


def take_cash(work: UnitOfWork, chit: Chit, tendered_fen: int) -> int:
    """Returns the change."""
    if tendered_fen < chit.total_fen:
        raise Problem("That does not cover the order.")
    ordering.settle(work, chit, Tender.CASH, chit.code)
    return tendered_fen - chit.total_fen


def hand_back_cash(work: UnitOfWork, chit: Chit, amount_fen: int) -> None:
    if work.find(Taking, chit_id=chit.id, tender=Tender.ALIPAY):
        raise Conflict("This order was paid through Alipay, so refund it through Alipay.")
    if amount_fen > chit.paid_fen - chit.refunded_fen:
        raise Conflict("That is more than is left of what the guest paid.")
    ordering.record_refund(work, chit, amount_fen, Tender.CASH, chit.code)
