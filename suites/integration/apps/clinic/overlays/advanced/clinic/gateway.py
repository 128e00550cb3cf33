# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Calls from this server to Alipay."""

import json
import logging
import os
import re
from dataclasses import dataclass, field
from typing import Literal

import requests

from clinic import alipay

log = logging.getLogger(__name__)

ENVELOPE = re.compile(r'\{"\w+_response":(?P<reply>\{.*\}),"sign":"(?P<sign>[^"]+)"\}', re.DOTALL)


@dataclass(frozen=True)
class Reply:
    """After an unknown one, the call may or may not have taken effect."""

    kind: Literal["ok", "refused", "unknown"]
    fields: dict[str, object] = field(default_factory=dict)

    @property
    def is_unknown_trade(self) -> bool:
        return self.kind == "refused" and self.fields.get("sub_code") == "ACQ.TRADE_NOT_EXIST"


def call(method: str, out_trade_no: str, **content: str) -> Reply:
    """Never call this inside a transaction, which would stop every other write while it waits."""
    parameters = alipay.signed_request(method, {"out_trade_no": out_trade_no, **content})
    timeout_seconds = int(os.environ.get("ALIPAY_TIMEOUT_MS") or 5000) / 1000
    try:
        response = requests.post(alipay.merchant().gateway_url, data=parameters, timeout=timeout_seconds)
        response.raise_for_status()
    except requests.RequestException as error:
        log.warning("No answer to %s for %s: %s", method, out_trade_no, error)
        return Reply("unknown")

    envelope = ENVELOPE.fullmatch(response.content.decode(errors="replace").strip())
    if envelope is None or not alipay.is_signed(envelope["reply"], envelope["sign"]):
        log.warning("The answer to %s for %s could not be verified", method, out_trade_no)
        return Reply("unknown")

    fields = json.loads(envelope["reply"])
    if fields.get("out_trade_no", out_trade_no) != out_trade_no:
        return Reply("unknown")
    if fields.get("code") == "10000":
        # Only a refund query that finds nothing may leave the trade's number out.
        is_about_trade = "out_trade_no" in fields
        return Reply("ok", fields if is_about_trade else {})
    if fields.get("code") == "40004" and fields.get("sub_code") != "ACQ.SYSTEM_ERROR":
        return Reply("refused", fields)
    return Reply("unknown")
