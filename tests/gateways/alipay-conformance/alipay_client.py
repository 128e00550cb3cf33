"""Alipay's official Python SDK behind the line protocol of client.ts."""

# The SDK has no type hints, and lives in a stack of its own.
# mypy: disable-error-code="import-not-found"

import json
import os
import sys
from collections.abc import Callable
from http.client import HTTPConnection
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from alipay.aop.api.AlipayClientConfig import AlipayClientConfig
from alipay.aop.api.DefaultAlipayClient import DefaultAlipayClient
from alipay.aop.api.util import SignatureUtils, WebUtils
from rsa import VerificationError

Fields = dict[str, Any]


def connect(url: str, query: str, timeout: float) -> tuple[str, HTTPConnection]:
    """Replaces the SDK's own function, which raises a TypeError for a URL that has a port."""
    parts = urlsplit(url)
    return f"{parts.path}?{query}", HTTPConnection(parts.netloc, timeout=timeout)


WebUtils.get_http_connection = connect
config = AlipayClientConfig()
config.server_url = os.environ["ALIPAY_GATEWAY_URL"]
config.app_id = os.environ["ALIPAY_APP_ID"]
config.app_private_key = os.environ["ALIPAY_APP_PRIVATE_KEY"]
config.alipay_public_key = os.environ["ALIPAY_PUBLIC_KEY"]
config.charset = os.environ["CHARSET"]
client = DefaultAlipayClient(config)


def instance_for(method: str, package: str, suffix: str) -> Any:
    name = method.title().replace(".", "") + suffix
    return getattr(import_module(f"alipay.aop.api.{package}.{name}"), name)()


def build(call: Fields) -> Any:
    """Through the SDK's model, which drops any field that Alipay does not define."""
    request = instance_for(call["method"], "request", "Request")
    if "content" in call:
        model = instance_for(call["method"], "domain", "Model")
        request.biz_model = model.from_alipay_dict(call["content"])
    for name, value in call.get("parameters", {}).items():
        setattr(request, name, value)
    return request


def execute(call: Fields) -> Fields:
    response = instance_for(call["method"], "response", "Response")
    response.parse_response_content(client.execute(build(call)))
    return {
        name.lstrip("_"): value for name, value in vars(response).items() if isinstance(value, str | bool)
    }


def sign(fields: Fields) -> str:
    text = SignatureUtils.get_sign_content(fields)
    return str(SignatureUtils.sign_with_rsa2(config.app_private_key, text, "utf-8"))


def verify(fields: Fields) -> bool:
    covered = {name: value for name, value in fields.items() if name not in ("sign", "sign_type")}
    text = SignatureUtils.get_sign_content(covered).encode(fields["charset"])
    try:
        return bool(SignatureUtils.verify_with_rsa(config.alipay_public_key, text, fields["sign"]))
    except VerificationError:
        return False


ACTIONS: dict[str, Callable[[Fields], object]] = {
    "execute": execute,
    "link": lambda call: client.page_execute(build(call), "GET"),
    "form": lambda call: client.page_execute(build(call), "POST"),
    "orderString": lambda call: client.sdk_execute(build(call)),
    "sign": sign,
    "verify": verify,
}

for line in sys.stdin.buffer:
    command = json.loads(line)
    try:
        answer = {"result": ACTIONS[command["action"]](command["input"])}
    except Exception as error:  # noqa: BLE001 - the test decides whether it was expected
        answer = {"error": repr(error)}
    print(json.dumps(answer), flush=True)
