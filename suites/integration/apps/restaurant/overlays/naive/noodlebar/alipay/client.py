import base64
import json
import os
import time
import uuid
from functools import cache
from pathlib import Path
from typing import Any

import requests
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding

SANDBOX_KEY = Path(__file__).parents[2] / "keys" / "sandbox.pem"


@cache
def private_key() -> Any:
    pem = os.environ.get("ALIPAY_APP_PRIVATE_KEY") or SANDBOX_KEY.read_text()
    return serialization.load_pem_private_key(pem.encode(), None)


def call(method: str, **fields: str) -> Any:
    path = f"/v3/alipay/{method}"
    body = json.dumps(fields)
    pairs = f"app_id={os.environ['ALIPAY_APP_ID']},nonce={uuid.uuid4()},timestamp={int(time.time() * 1000)}"
    message = f"{pairs}\nPOST\n{path}\n{body}\n".encode()
    signature = base64.b64encode(private_key().sign(message, padding.PKCS1v15(), hashes.SHA256())).decode()
    headers = {
        "Authorization": f"ALIPAY-SHA256withRSA {pairs},sign={signature}",
        "Content-Type": "application/json",
    }
    return requests.post(os.environ["ALIPAY_ENDPOINT"] + path, data=body, headers=headers).json()
