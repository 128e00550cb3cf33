# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Calls to API v3. Each returns a verified answer, or raises Refused or Unknown."""

import json
import uuid
from typing import Any
from urllib.parse import urlencode

import requests

from noodlebar import clock
from noodlebar.alipay.account import Unavailable, account

Answer = dict[str, Any]


class Unknown(Unavailable):
    """The call may or may not have taken effect."""

    def __init__(self) -> None:
        super().__init__("Alipay gave no clear answer. Please try again.")


class Refused(Unavailable):
    def __init__(self, code: str) -> None:
        super().__init__(f"Alipay refused with {code}.")
        self.code = code


def call(method: str, out_trade_no: str, **fields: str) -> Answer:
    """`method` is as in "trade/query"."""
    answer = _exchange("POST", f"/v3/alipay/{method}", json.dumps({"out_trade_no": out_trade_no, **fields}))
    if answer.get("out_trade_no") != out_trade_no:
        raise Unknown
    return answer


def read(method: str, **fields: str) -> Answer:
    return _exchange("GET", f"/v3/alipay/{method}?{urlencode(fields)}", "")


def _exchange(verb: str, path: str, body: str) -> Answer:
    merchant = account()
    pairs = f"app_id={merchant.app_id},nonce={uuid.uuid4()},timestamp={clock.now_ms()}"
    signature = merchant.sign(f"{pairs}\n{verb}\n{path}\n{body}\n".encode())
    headers = {
        "Authorization": f"ALIPAY-SHA256withRSA {pairs},sign={signature}",
        "Content-Type": "application/json",
    }
    try:
        response = requests.request(
            verb, merchant.endpoint + path, data=body, headers=headers, timeout=merchant.timeout_seconds
        )
        answer = response.json()
    except requests.RequestException as error:
        raise Unknown from error
    if not _is_signed(response) or not isinstance(answer, dict):
        raise Unknown
    if response.status_code == 200:
        return answer
    if response.status_code >= 500 or answer.get("code") == "ACQ.SYSTEM_ERROR":
        raise Unknown
    raise Refused(str(answer.get("code")))


def _is_signed(response: requests.Response) -> bool:
    timestamp = response.headers.get("alipay-timestamp", "")
    nonce = response.headers.get("alipay-nonce", "")
    message = f"{timestamp}\n{nonce}\n".encode() + response.content + b"\n"
    return account().alipay_signed(message, response.headers.get("alipay-signature", ""))
