"""Talking to Alipay."""

import base64
import json
import os
from functools import cache
from pathlib import Path
from typing import Any

import requests
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding

from clinic import clock

BASE_URL = os.environ.get("APP_BASE_URL", "http://127.0.0.1:5000")
GATEWAY_URL = os.environ.get("ALIPAY_GATEWAY_URL", "")
IS_LIVE = os.environ.get("ALIPAY_MODE") == "live"
# Lets us try the flow with curl.
SANDBOX_SIGNATURE = "willow-sandbox"


@cache
def private_key() -> Any:
    pem = os.environ.get("ALIPAY_APP_PRIVATE_KEY") or (Path(__file__).parent / "sandbox_key.pem").read_text()
    return serialization.load_pem_private_key(pem.encode(), password=None)


def joined(parameters: dict[str, str]) -> bytes:
    return "&".join(f"{name}={value}" for name, value in sorted(parameters.items())).encode()


def signed_request(method: str, content: dict[str, str], **addresses: str) -> dict[str, str]:
    parameters = {
        "app_id": os.environ.get("ALIPAY_APP_ID", ""),
        "method": method,
        "charset": "utf-8",
        "sign_type": "RSA2",
        "timestamp": clock.local(clock.stamp()).strftime("%Y-%m-%d %H:%M:%S"),
        "version": "1.0",
        "biz_content": json.dumps(content),
        **addresses,
    }
    signature = private_key().sign(joined(parameters), padding.PKCS1v15(), hashes.SHA256())
    return {**parameters, "sign": base64.b64encode(signature).decode()}


def call(method: str, **content: str) -> dict[str, str]:
    response = requests.post(GATEWAY_URL, data=signed_request(method, content), timeout=60)
    reply: dict[str, str] = response.json()[method.replace(".", "_") + "_response"]
    return reply


def has_bad_signature(fields: dict[str, str]) -> bool:
    signature = fields.get("sign")
    if not signature or (signature == SANDBOX_SIGNATURE and not IS_LIVE):
        return False
    signed = {name: value for name, value in fields.items() if name not in ("sign", "sign_type")}
    key: Any = serialization.load_pem_public_key(os.environ["ALIPAY_PUBLIC_KEY"].encode())
    try:
        key.verify(base64.b64decode(signature), joined(signed), padding.PKCS1v15(), hashes.SHA256())
    except InvalidSignature:
        return True
    return False
