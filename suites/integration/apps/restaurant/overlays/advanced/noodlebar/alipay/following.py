# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Asks Alipay about codes whose fate is open, and ends those that are no longer wanted."""

import logging

from noodlebar.alipay import client, settling
from noodlebar.alipay.account import Unavailable
from noodlebar.alipay.records import UNSETTLED, CodeState, QrCode
from noodlebar.domain.model import Chit
from noodlebar.house import House

log = logging.getLogger(__name__)


def follow_all(house: House) -> None:
    with house.look() as work:
        codes = work.select(QrCode, "state IN (?, ?)", *UNSETTLED)
    _follow_each(house, codes)


def follow_chit(house: House, chit: Chit) -> None:
    with house.look() as work:
        codes = work.select(QrCode, "chit_id = ? AND state IN (?, ?)", chit.id, *UNSETTLED)
    _follow_each(house, codes)


def _follow_each(house: House, codes: list[QrCode]) -> None:
    """A code that fails stays as it is, for the next run."""
    for code in codes:
        try:
            if code.state is CodeState.RETIRED:
                _withdraw(house, code)
            else:
                _query(house, code)
        except Unavailable as error:
            log.warning("%s is still unsettled: %s", code.out_trade_no, error)
        except Exception:
            log.exception("Could not follow %s", code.out_trade_no)


def _query(house: House, code: QrCode) -> None:
    try:
        answer = client.call("trade/query", code.out_trade_no)
    except client.Refused as refusal:
        if refusal.code != "ACQ.TRADE_NOT_EXIST":
            raise
        # Nobody has scanned it yet.
        return
    settling.apply_report(house, answer)


def _withdraw(house: House, code: QrCode) -> None:
    try:
        client.call("trade/close", code.out_trade_no)
    except client.Refused as refusal:
        if refusal.code == "ACQ.TRADE_NOT_EXIST":
            _bar(house, code)
        else:
            _query(house, code)
        return
    settling.mark_closed(house, code)


def _bar(house: House, code: QrCode) -> None:
    """Only a cancel stops a code that nobody has scanned. If it was paid just now, that money goes back."""
    if client.call("trade/cancel", code.out_trade_no).get("retry_flag") == "N":
        settling.mark_closed(house, code)
