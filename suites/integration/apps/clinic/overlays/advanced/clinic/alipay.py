# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""The clinic's Alipay account: signing what goes out, and verifying what comes in."""

import base64
import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from clinic import clock
from clinic.errors import Refusal

SETTINGS = (
    "APP_BASE_URL",
    "ALIPAY_GATEWAY_URL",
    "ALIPAY_APP_ID",
    "ALIPAY_SELLER_ID",
    "ALIPAY_APP_PRIVATE_KEY",
    "ALIPAY_PUBLIC_KEY",
)


@dataclass(frozen=True)
class Merchant:
    base_url: str
    gateway_url: str
    app_id: str
    seller_id: str
    private_key: rsa.RSAPrivateKey
    alipay_key: rsa.RSAPublicKey


@cache
def load_merchant() -> Merchant | None:
    """None unless every setting is there. The site then works without Alipay."""
    values = [os.environ.get(name, "") for name in SETTINGS]
    if not all(values):
        return None
    base_url, gateway_url, app_id, seller_id, private_pem, public_pem = values
    private_key = serialization.load_pem_private_key(private_pem.encode(), password=None)
    alipay_key = serialization.load_pem_public_key(public_pem.encode())
    if not isinstance(private_key, rsa.RSAPrivateKey) or not isinstance(alipay_key, rsa.RSAPublicKey):
        raise TypeError("ALIPAY_APP_PRIVATE_KEY and ALIPAY_PUBLIC_KEY must be RSA keys.")
    return Merchant(base_url.rstrip("/"), gateway_url, app_id, seller_id, private_key, alipay_key)


def merchant() -> Merchant:
    loaded = load_merchant()
    if loaded is None:
        raise Refusal("Alipay is not available just now. Please pay at reception.", 503)
    return loaded


def beijing_time(stamped: str) -> str:
    return clock.local(stamped).strftime("%Y-%m-%d %H:%M:%S")


def amount_in(fields: Mapping[str, object], name: str) -> Decimal | None:
    written = str(fields.get(name))
    return Decimal(written) if re.fullmatch(r"[0-9]+(\.[0-9]{1,2})?", written) else None


def signed_request(method: str, content: Mapping[str, str], **addresses: str) -> dict[str, str]:
    parameters = {
        "app_id": merchant().app_id,
        "method": method,
        "charset": "utf-8",
        "sign_type": "RSA2",
        "timestamp": beijing_time(clock.stamp()),
        "version": "1.0",
        "biz_content": json.dumps(content),
        **addresses,
    }
    signature = merchant().private_key.sign(_joined(parameters).encode(), padding.PKCS1v15(), hashes.SHA256())
    return {**parameters, "sign": base64.b64encode(signature).decode()}


def is_signed(text: str, signature: str) -> bool:
    key = merchant().alipay_key
    try:
        key.verify(base64.b64decode(signature), text.encode(), padding.PKCS1v15(), hashes.SHA256())
    except (InvalidSignature, ValueError):
        return False
    return True


def is_our_notification(fields: Mapping[str, str]) -> bool:
    signed = {name: value for name, value in fields.items() if name not in ("sign", "sign_type")}
    if not is_signed(_joined(signed), fields.get("sign", "")):
        return False
    # Alipay signs every merchant's notifications with the same key.
    return fields.get("app_id") == merchant().app_id and fields.get("seller_id") == merchant().seller_id


def _joined(parameters: Mapping[str, str]) -> str:
    return "&".join(f"{name}={value}" for name, value in sorted(parameters.items()))
