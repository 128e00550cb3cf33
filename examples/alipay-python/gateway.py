"""Alipay, through its official SDK."""

# The SDK has no type hints.
# mypy: disable-error-code="import-untyped"

import json
import os
from http.client import HTTPConnection
from typing import Any
from urllib.parse import unquote_plus, urlsplit

from alipay.aop.api.AlipayClientConfig import AlipayClientConfig
from alipay.aop.api.DefaultAlipayClient import DefaultAlipayClient
from alipay.aop.api.domain.AlipayTradePrecreateModel import AlipayTradePrecreateModel
from alipay.aop.api.domain.AlipayTradeQueryModel import AlipayTradeQueryModel
from alipay.aop.api.request.AlipayTradePrecreateRequest import AlipayTradePrecreateRequest
from alipay.aop.api.request.AlipayTradeQueryRequest import AlipayTradeQueryRequest
from alipay.aop.api.util import SignatureUtils, WebUtils
from rsa import VerificationError

APP_ID = os.environ["ALIPAY_APP_ID"]
SELLER_ID = os.environ["ALIPAY_SELLER_ID"]
NOTIFY_URL = os.environ["SITE_URL"] + "/alipay/notify"
UNSIGNED_FIELDS = ("sign", "sign_type")

config = AlipayClientConfig()
config.server_url = os.environ.get("ALIPAY_GATEWAY_URL", "https://openapi.alipay.com/gateway.do")
config.app_id = APP_ID
config.app_private_key = os.environ["ALIPAY_APP_PRIVATE_KEY"]
config.alipay_public_key = os.environ["ALIPAY_PUBLIC_KEY"]
config.timeout = int(os.environ.get("ALIPAY_TIMEOUT_MS", "15000")) / 1000
client = DefaultAlipayClient(config)


def connect_locally(url: str, query: str, timeout: float) -> tuple[str, HTTPConnection]:
    parts = urlsplit(url)
    return f"{parts.path}?{query}", HTTPConnection(parts.netloc, timeout=timeout)


# The SDK cannot call a URL that has a port, as a simulator's does.
if config.server_url.startswith("http://"):
    WebUtils.get_http_connection = connect_locally


class AlipayError(Exception):
    """Alipay refused, or gave no answer that can be trusted."""


def yuan(fen: int) -> str:
    return f"{fen // 100}.{fen % 100:02d}"


def call(request: Any) -> dict[str, Any]:
    try:
        return dict(json.loads(client.execute(request)))
    except Exception as error:  # The SDK's failures have no common type.
        raise AlipayError(error) from error


def create_qr_code(out_trade_no: str, subject: str, amount_fen: int) -> str:
    model = AlipayTradePrecreateModel()
    model.out_trade_no = out_trade_no
    model.subject = subject
    model.total_amount = yuan(amount_fen)
    model.product_code = "QR_CODE_OFFLINE"
    request = AlipayTradePrecreateRequest(biz_model=model)
    request.notify_url = NOTIFY_URL
    reply = call(request)
    if reply["code"] != "10000":
        raise AlipayError(reply)
    return str(reply["qr_code"])


def query_trade(out_trade_no: str) -> dict[str, Any] | None:
    """None until the code has been scanned."""
    model = AlipayTradeQueryModel()
    model.out_trade_no = out_trade_no
    reply = call(AlipayTradeQueryRequest(biz_model=model))
    if reply.get("sub_code") == "ACQ.TRADE_NOT_EXIST":
        return None
    if reply["code"] != "10000" or reply["out_trade_no"] != out_trade_no:
        raise AlipayError(reply)
    return reply


def is_signed(fields: dict[str, str]) -> bool:
    covered = {name: unquote_plus(value) for name, value in fields.items() if name not in UNSIGNED_FIELDS}
    text = SignatureUtils.get_sign_content(covered).encode()
    try:
        return bool(SignatureUtils.verify_with_rsa(config.alipay_public_key, text, fields.get("sign", "")))
    except (VerificationError, ValueError):
        return False
