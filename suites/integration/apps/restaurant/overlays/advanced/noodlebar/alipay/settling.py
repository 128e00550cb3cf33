# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""What verified news of a trade does to our records."""

import uuid
from collections.abc import Mapping

from noodlebar.alipay.amounts import to_fen
from noodlebar.alipay.records import UNSETTLED, CodeState, QrCode, Refund
from noodlebar.domain.events import Event
from noodlebar.domain.model import Chit, Tender
from noodlebar.house import House
from noodlebar.services import ordering
from noodlebar.storage.unit_of_work import UnitOfWork


def retire_codes(work: UnitOfWork, event: Event) -> None:
    for code in work.all(QrCode, chit_id=event.chit.id, state=CodeState.LIVE):
        code.state = CodeState.RETIRED


def apply_report(house: House, report: Mapping[str, object]) -> bool:
    """Takes a notification or the answer to a query. False when it fits none of our codes."""
    with house.work() as work:
        code = work.find(QrCode, out_trade_no=report.get("out_trade_no"))
        if code is None or to_fen(report.get("total_amount")) != code.amount_fen:
            return False
        if report.get("trade_status") in ("TRADE_SUCCESS", "TRADE_FINISHED"):
            _take_payment(work, code)
        elif report.get("trade_status") == "TRADE_CLOSED":
            _close(code)
    return True


def mark_closed(house: House, code: QrCode) -> None:
    with house.work() as work:
        _close(work.get(QrCode, id=code.id))


def _close(code: QrCode) -> None:
    if code.state in UNSETTLED:
        code.state = CodeState.CLOSED


def _take_payment(work: UnitOfWork, code: QrCode) -> None:
    if code.state in (CodeState.PAID, CodeState.UNWANTED):
        return
    chit = work.get(Chit, id=code.chit_id)
    if code.state is CodeState.LIVE and code.amount_fen == chit.total_fen:
        code.state = CodeState.PAID
        ordering.settle(work, chit, Tender.ALIPAY, code.out_trade_no)
    else:
        code.state = CodeState.UNWANTED
        work.add(Refund(code.id, uuid.uuid4().hex, None, code.amount_fen))
