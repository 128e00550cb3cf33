# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""The codes that guests scan, and what their payment does."""

import logging
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from noodlebar import clock
from noodlebar.alipay import client
from noodlebar.alipay.account import account
from noodlebar.alipay.amounts import to_fen, to_yuan
from noodlebar.domain.model import Chit, Entity, Stage, Tender
from noodlebar.errors import Conflict
from noodlebar.services import ordering
from noodlebar.storage.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)

NOTIFY_PATH = "/hooks/alipay"


class CodeState(IntEnum):
    LIVE = 0
    PAID = 1
    OWED_BACK = 2


@dataclass
class QrCode(Entity):
    TABLE = "qr_codes"
    out_trade_no: str
    chit_id: int
    amount_fen: int
    issued_at: int
    state: CodeState = CodeState.LIVE


def code_for(work: UnitOfWork, chit: Chit) -> QrCode:
    """One number for as long as the total stands, so that the guest cannot pay it twice."""
    ordering.require_open(chit)
    if chit.lapses_at <= clock.now_ms():
        raise Conflict("This order has lapsed. Please order again.")
    code = work.find(QrCode, chit_id=chit.id, amount_fen=chit.total_fen, state=CodeState.LIVE)
    out_trade_no = f"{chit.code}_{secrets.token_hex(6)}"
    return code or work.add(QrCode(out_trade_no, chit.id, chit.total_fen, clock.now_ms()))


def precreate(code: QrCode, chit: Chit) -> str:
    answer = client.call(
        "trade/precreate",
        code.out_trade_no,
        total_amount=to_yuan(code.amount_fen),
        subject=f"Nine Bends order {chit.code}",
        time_expire=clock.in_beijing(chit.lapses_at).strftime("%Y-%m-%d %H:%M:%S"),
        notify_url=account().base_url + NOTIFY_PATH,
    )
    return str(answer["qr_code"])


def accept_notification(work: UnitOfWork, fields: Mapping[str, str]) -> bool:
    """For fields that are verified. False when they fit none of our codes."""
    code = work.find(QrCode, out_trade_no=fields.get("out_trade_no"))
    if code is None or to_fen(fields.get("total_amount")) != code.amount_fen:
        return False
    is_paid = fields.get("trade_status") in ("TRADE_SUCCESS", "TRADE_FINISHED")
    if not is_paid or code.state is not CodeState.LIVE:
        return True
    chit = work.get(Chit, id=code.chit_id)
    if chit.stage is Stage.OPEN and chit.total_fen == code.amount_fen:
        code.state = CodeState.PAID
        ordering.settle(work, chit, Tender.ALIPAY, code.out_trade_no)
    else:
        code.state = CodeState.OWED_BACK
        log.error("Refund %s by hand: chit %s had changed or ended", code.out_trade_no, chit.code)
    return True
