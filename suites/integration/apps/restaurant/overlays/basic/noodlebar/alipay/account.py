# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Our Alipay settings, and the signatures that they make and check."""

import base64
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from noodlebar.errors import Problem


class Unavailable(Problem):
    status = 503


@dataclass(frozen=True, repr=False)
class Account:
    endpoint: str
    base_url: str
    app_id: str
    seller_id: str
    private_key: rsa.RSAPrivateKey
    alipay_key: rsa.RSAPublicKey
    timeout_seconds: float

    def sign(self, message: bytes) -> str:
        return base64.b64encode(self.private_key.sign(message, padding.PKCS1v15(), hashes.SHA256())).decode()

    def alipay_signed(self, message: bytes, signature: str) -> bool:
        try:
            self.alipay_key.verify(base64.b64decode(signature), message, padding.PKCS1v15(), hashes.SHA256())
        except (InvalidSignature, ValueError):
            return False
        return True

    def is_our_notification(self, fields: Mapping[str, str]) -> bool:
        names = sorted(fields.keys() - {"sign", "sign_type"})
        message = "&".join(f"{name}={fields[name]}" for name in names).encode()
        if not self.alipay_signed(message, fields.get("sign", "")):
            return False
        return fields.get("app_id") == self.app_id and fields.get("seller_id") == self.seller_id


@cache
def account() -> Account:
    """Read on first use, so that the restaurant can run on cash alone."""
    private_key = serialization.load_pem_private_key(_setting("ALIPAY_APP_PRIVATE_KEY").encode(), None)
    alipay_key = serialization.load_pem_public_key(_setting("ALIPAY_PUBLIC_KEY").encode())
    if not isinstance(private_key, rsa.RSAPrivateKey) or not isinstance(alipay_key, rsa.RSAPublicKey):
        raise Unavailable("Both Alipay keys must be RSA keys.")
    return Account(
        endpoint=_setting("ALIPAY_ENDPOINT").rstrip("/"),
        base_url=_setting("APP_BASE_URL").rstrip("/"),
        app_id=_setting("ALIPAY_APP_ID"),
        seller_id=_setting("ALIPAY_SELLER_ID"),
        private_key=private_key,
        alipay_key=alipay_key,
        timeout_seconds=int(os.environ.get("ALIPAY_TIMEOUT_MS", "5000")) / 1000,
    )


def _setting(name: str) -> str:
    value = os.environ.get(name)
    if not value:
        raise Unavailable(f"Alipay is not set up: {name} is missing.")
    return value
