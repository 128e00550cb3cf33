"""Amounts in yuan."""

import re
from decimal import ROUND_HALF_UP, Decimal

from clinic.errors import Refusal

ZERO = Decimal("0.00")
FEN = Decimal("0.01")


def to_fen_precision(amount: Decimal) -> Decimal:
    return amount.quantize(FEN, rounding=ROUND_HALF_UP)


def from_form(typed: str) -> Decimal:
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,2})?", typed) or Decimal(typed) == ZERO:
        raise Refusal("Enter an amount in yuan, such as 60.00.", 400)
    return to_fen_precision(Decimal(typed))
