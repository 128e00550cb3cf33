# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""A refund is stored, then sent under its own number until Alipay proves or declines it."""

import logging
import uuid

from noodlebar.alipay import client
from noodlebar.alipay.account import Unavailable
from noodlebar.alipay.amounts import to_fen, to_yuan
from noodlebar.alipay.records import CodeState, QrCode, Refund, RefundState
from noodlebar.domain.model import Chit, Tender
from noodlebar.errors import Conflict
from noodlebar.house import House
from noodlebar.services import ordering
from noodlebar.storage.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)

DEFINITE_REFUSALS = {
    "ACQ.REASON_TRADE_REFUND_FEE_ERR",
    "ACQ.SELLER_BALANCE_NOT_ENOUGH",
    "ACQ.TRADE_HAS_CLOSE",
    "ACQ.TRADE_HAS_FINISHED",
    "ACQ.TRADE_NOT_ALLOW_REFUND",
    "ACQ.TRADE_STATUS_ERROR",
}


def reserve(work: UnitOfWork, chit: Chit, request_id: str, amount_fen: int) -> Refund:
    code = work.find(QrCode, chit_id=chit.id, state=CodeState.PAID)
    if code is None:
        raise Conflict("This order was not paid through Alipay.")
    earlier = work.find(Refund, qr_code_id=code.id, request_id=request_id)
    if earlier and earlier.amount_fen != amount_fen:
        raise Conflict("That request_id belongs to a refund of another amount.")
    if earlier and earlier.state is not RefundState.DECLINED:
        return earlier
    pending = work.all(Refund, qr_code_id=code.id, state=RefundState.PENDING)
    left_fen = chit.paid_fen - chit.refunded_fen - sum(refund.amount_fen for refund in pending)
    if amount_fen > left_fen:
        raise Conflict(f"Only {to_yuan(left_fen)} yuan is left to refund.")
    refund = earlier or work.add(Refund(code.id, uuid.uuid4().hex, request_id, amount_fen))
    refund.state = RefundState.PENDING
    return refund


def send_all(house: House) -> None:
    with house.look() as work:
        pending = work.all(Refund, state=RefundState.PENDING)
    for refund in pending:
        try:
            send(house, refund)
        except Exception:
            log.exception("Could not send refund %s", refund.out_request_no)


def send(house: House, refund: Refund) -> RefundState:
    if refund.state is not RefundState.PENDING:
        return refund.state
    with house.look() as work:
        code = work.get(QrCode, id=refund.qr_code_id)
    try:
        outcome = _ask_alipay(code, refund)
    except Unavailable as error:
        log.warning("Refund %s is still pending: %s", refund.out_request_no, error)
        outcome = RefundState.PENDING
    with house.work() as work:
        return _record(work, code, work.get(Refund, id=refund.id), outcome)


def _ask_alipay(code: QrCode, refund: Refund) -> RefundState:
    number = refund.out_request_no
    try:
        answer = client.call(
            "trade/refund", code.out_trade_no, out_request_no=number, refund_amount=to_yuan(refund.amount_fen)
        )
    except client.Refused as refusal:
        if refund.request_id is not None and refusal.code in DEFINITE_REFUSALS:
            return RefundState.DECLINED
        # Unwanted money stays owed, unless a cancel has already sent it back.
        if refusal.code == "ACQ.TRADE_HAS_CLOSE":
            return RefundState.MADE
        raise
    if answer.get("fund_change") == "Y" and (to_fen(answer.get("refund_fee")) or 0) >= refund.amount_fen:
        return RefundState.MADE
    found = client.call("trade/fastpay/refund/query", code.out_trade_no, out_request_no=number)
    proof = (found.get("refund_status"), found.get("out_request_no"), to_fen(found.get("refund_amount")))
    return RefundState.MADE if proof == ("REFUND_SUCCESS", number, refund.amount_fen) else RefundState.PENDING


def _record(work: UnitOfWork, code: QrCode, refund: Refund, outcome: RefundState) -> RefundState:
    if refund.state is RefundState.MADE or outcome is RefundState.PENDING:
        return refund.state
    refund.state = outcome
    if outcome is RefundState.MADE and refund.request_id is not None:
        chit = work.get(Chit, id=code.chit_id)
        ordering.record_refund(work, chit, refund.amount_fen, Tender.ALIPAY, code.out_trade_no)
    return outcome
