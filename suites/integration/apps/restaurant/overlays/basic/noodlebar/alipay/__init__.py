# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
"""Paying by scanning a code on the table's screen."""

from flask import Flask

from noodlebar.alipay import views
from noodlebar.house import House
from noodlebar.web.base import mount


def install(app: Flask, house: House) -> None:
    mount(app, house, views.ROUTES)
