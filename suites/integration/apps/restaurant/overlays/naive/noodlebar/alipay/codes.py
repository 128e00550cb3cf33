"""The codes that guests scan, and what their payment does."""

import os
import uuid
from dataclasses import dataclass
from enum import IntEnum

from noodlebar import clock
from noodlebar.alipay import client
from noodlebar.domain.events import ChitSettled
from noodlebar.domain.model import Chit, Entity, Stage, Tender
from noodlebar.errors import Conflict
from noodlebar.house import House

NOTIFY_PATH = "/hooks/alipay"


class CodeState(IntEnum):
    LIVE = 0
    PAID = 1


@dataclass
class QrCode(Entity):
    TABLE = "qr_codes"
    out_trade_no: str
    chit_id: int
    amount_fen: int
    issued_at: int
    state: CodeState = CodeState.LIVE


def new_code(house: House, chit: Chit) -> str:
    out_trade_no = f"{chit.code}_{uuid.uuid4().hex[:12]}"
    answer = client.call(
        "trade/precreate",
        out_trade_no=out_trade_no,
        total_amount=f"{chit.total_fen / 100:.2f}",
        subject=f"Nine Bends order {chit.code}",
        qr_code_timeout_express="5m",
        notify_url=os.environ["APP_BASE_URL"] + NOTIFY_PATH,
    )
    with house.work() as work:
        work.add(QrCode(out_trade_no, chit.id, chit.total_fen, clock.now_ms()))
    return str(answer["qr_code"])


def latest_code(house: House, chit: Chit) -> QrCode:
    with house.look() as work:
        codes = work.all(QrCode, chit_id=chit.id)
    if not codes:
        raise Conflict("This order has no Alipay code.")
    return codes[-1]


def mark_paid(house: House, out_trade_no: str, received: str) -> None:
    with house.work() as work:
        code = work.get(QrCode, out_trade_no=out_trade_no)
        code.state = CodeState.PAID
        chit = work.get(Chit, id=code.chit_id)
        chit.stage = Stage.SENT
        chit.paid_fen = round(float(received) * 100)
        work.emit(ChitSettled(chit, Tender.ALIPAY, out_trade_no))


def check(house: House, chit: Chit) -> None:
    code = latest_code(house, chit)
    answer = client.call("trade/query", out_trade_no=code.out_trade_no)
    if answer.get("trade_status") == "TRADE_SUCCESS":
        mark_paid(house, code.out_trade_no, answer["receipt_amount"])
    elif "code" in answer:
        with house.work() as work:
            work.get(Chit, id=chit.id).stage = Stage.VOID


def refund(house: House, chit: Chit, amount: str) -> None:
    code = latest_code(house, chit)
    client.call(
        "trade/refund", out_trade_no=code.out_trade_no, refund_amount=amount, out_request_no=uuid.uuid4().hex
    )
    with house.work() as work:
        refunded = work.get(Chit, id=chit.id)
        refunded.refunded_fen += int(float(amount) * 100)
        refunded.stage = Stage.REFUNDED
