# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Paying by scanning a code on the table's screen. Alipay is never called inside a unit of work."""

from flask import Flask

from noodlebar.alipay import following, refunds, settling, views
from noodlebar.domain.events import ChitRepriced, ChitSettled, ChitVoided
from noodlebar.house import House
from noodlebar.web.base import mount


def install(app: Flask, house: House) -> None:
    mount(app, house, views.ROUTES)
    for kind in (ChitRepriced, ChitSettled, ChitVoided):
        house.bus.on(kind, settling.retire_codes)
        house.bus.after_commit(kind, lambda event: following.follow_chit(house, event.chit))
    # Payments are looked for before forgotten chits are voided.
    house.jobs.insert(0, following.follow_all)
    house.jobs.append(refunds.send_all)
