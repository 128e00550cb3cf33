# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import re

YUAN = re.compile(r"(-?)([0-9]{1,9})(?:\.([0-9]{1,2}))?")


def to_yuan(fen: int) -> str:
    return f"{fen // 100}.{fen % 100:02d}"


def to_fen(yuan: object) -> int | None:
    """None for anything but text that is an exact amount."""
    match = YUAN.fullmatch(yuan) if isinstance(yuan, str) else None
    if match is None:
        return None
    sign, whole, decimals = match.groups("")
    return int(sign + whole + decimals.ljust(2, "0"))
