# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Compares Alipay's daily bill with the takings. It only reads."""

import csv
import io
import zipfile
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, time

import requests

from noodlebar import clock
from noodlebar.alipay import client
from noodlebar.alipay.account import Unavailable, account
from noodlebar.alipay.amounts import to_fen
from noodlebar.domain.model import Taking, Tender
from noodlebar.house import House

DAY_MS = 24 * 60 * clock.MINUTE_MS
NUMBER_COLUMN = 1
ORDER_AMOUNT_COLUMN = 7


@dataclass(frozen=True)
class Difference:
    out_trade_no: str
    bill_fen: int
    takings_fen: int


def differences(house: House, day: date) -> list[Difference]:
    billed = _billed(day)
    taken = _taken(house, day)
    numbers = sorted(billed.keys() | taken.keys())
    return [Difference(each, billed[each], taken[each]) for each in numbers if billed[each] != taken[each]]


def _taken(house: House, day: date) -> Counter[str]:
    # Alipay's day starts at midnight, unlike our trading day.
    starts_at = int(datetime.combine(day, time.min, clock.BEIJING).timestamp()) * 1000
    with house.look() as work:
        entries = work.select(Taking, "taken_at >= ? AND taken_at < ?", starts_at, starts_at + DAY_MS)
    sums: Counter[str] = Counter()
    for entry in entries:
        if entry.tender is Tender.ALIPAY:
            sums[entry.reference] += entry.amount_fen
    return sums


def _billed(day: date) -> Counter[str]:
    lines = [line for line in _download(day).split("\r\n") if line and not line.startswith("#")]
    sums: Counter[str] = Counter()
    for row in csv.reader(lines[1:]):
        amount_fen = to_fen(row[ORDER_AMOUNT_COLUMN])
        if amount_fen is None:
            raise Unavailable("The bill has an amount that cannot be read.")
        sums[row[NUMBER_COLUMN].strip().removeprefix("'")] += amount_fen
    return sums


def _download(day: date) -> str:
    link = client.read("data/dataservice/bill/downloadurl/query", bill_type="trade", bill_date=str(day))
    try:
        response = requests.get(link["bill_download_url"], timeout=account().timeout_seconds)
        response.raise_for_status()
        with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
            (detail,) = (name for name in archive.namelist() if name.endswith("业务明细.csv"))
            return archive.read(detail).decode("gbk")
    except (requests.RequestException, zipfile.BadZipFile, KeyError, ValueError) as error:
        raise Unavailable("The bill could not be downloaded. Please try again.") from error
