# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Gets the code for a guest to scan."""

import secrets

from noodlebar import clock
from noodlebar.alipay import client, following
from noodlebar.alipay.account import Unavailable, account
from noodlebar.alipay.amounts import to_yuan
from noodlebar.alipay.records import CodeState, QrCode
from noodlebar.domain.model import Chit
from noodlebar.errors import Conflict
from noodlebar.house import House
from noodlebar.services import ordering

NOTIFY_PATH = "/hooks/alipay"


def show_code(house: House, chit: Chit) -> str:
    # The earlier code may have been paid or closed meanwhile, however old it is.
    following.follow_chit(house, chit)
    code = _reserve(house, chit.id)
    # Under the same number, Alipay repeats a code that still works and renews one that has expired.
    answer = client.call(
        "trade/precreate",
        code.out_trade_no,
        total_amount=to_yuan(code.amount_fen),
        subject=f"Nine Bends order {chit.code}",
        qr_code_timeout_express="5m",
        time_expire=clock.in_beijing(chit.lapses_at).strftime("%Y-%m-%d %H:%M:%S"),
        notify_url=account().base_url + NOTIFY_PATH,
    )
    with house.look() as work:
        if work.get(QrCode, id=code.id).state is not CodeState.LIVE:
            raise Conflict("This order has just changed. Please look again.")
    if not answer.get("qr_code"):
        raise client.Unknown
    return str(answer["qr_code"])


def _reserve(house: House, chit_id: int) -> QrCode:
    """The number is stored before Alipay hears of it, so that no answer or crash can lose it."""
    with house.work() as work:
        chit = work.get(Chit, id=chit_id)
        ordering.require_open(chit)
        if chit.lapses_at <= clock.now_ms():
            raise Conflict("This order has lapsed. Please order again.")
        if work.find(QrCode, chit_id=chit.id, state=CodeState.RETIRED):
            raise Unavailable("The earlier code is still being withdrawn. Please try again.")
        live = work.find(QrCode, chit_id=chit.id, state=CodeState.LIVE)
        out_trade_no = f"{chit.code}_{secrets.token_hex(6)}"
        return live or work.add(QrCode(out_trade_no, chit.id, chit.total_fen, clock.now_ms()))
