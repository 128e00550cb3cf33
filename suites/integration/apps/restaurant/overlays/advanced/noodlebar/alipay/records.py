# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
from dataclasses import dataclass
from enum import IntEnum

from noodlebar.domain.model import Entity


class CodeState(IntEnum):
    LIVE = 0
    # Its payment bought the chit.
    PAID = 1
    # Its chit has changed or ended. Alipay may still take money for it, which can only go back.
    RETIRED = 2
    CLOSED = 3
    UNWANTED = 4


class RefundState(IntEnum):
    PENDING = 0
    MADE = 1
    DECLINED = 2


UNSETTLED = (CodeState.LIVE, CodeState.RETIRED)


@dataclass
class QrCode(Entity):
    """One out_trade_no. The picture for it may be renewed many times."""

    TABLE = "qr_codes"
    out_trade_no: str
    chit_id: int
    amount_fen: int
    issued_at: int
    state: CodeState = CodeState.LIVE


@dataclass
class Refund(Entity):
    """Without a request_id it returns an unwanted payment, which the books never held."""

    TABLE = "alipay_refunds"
    qr_code_id: int
    out_request_no: str
    request_id: str | None
    amount_fen: int
    state: RefundState = RefundState.PENDING
