# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
from dataclasses import asdict
from datetime import date

import segno
from flask import request

from noodlebar.alipay import bills, codes, following, refunds, settling
from noodlebar.alipay.account import account
from noodlebar.alipay.amounts import to_fen
from noodlebar.alipay.records import RefundState
from noodlebar.errors import Conflict, Problem
from noodlebar.web.base import HouseView, Json, Routes, StaffView
from noodlebar.web.fields import Fields
from noodlebar.web.shapes import chit_shape


class ChitCode(HouseView):
    def post(self, code: str) -> Json:
        with self.house.look() as work:
            chit = self.own_chit(work, code)
        qr_code = codes.show_code(self.house, chit)
        return {"qr_code": qr_code, "image": segno.make_qr(qr_code).svg_data_uri(scale=6, light="white")}


class ChitCheck(HouseView):
    def post(self, code: str) -> Json:
        with self.house.look() as work:
            chit = self.own_chit(work, code)
        following.follow_chit(self.house, chit)
        with self.house.look() as work:
            return chit_shape(work, self.own_chit(work, code))


class Refunds(StaffView):
    def post(self, code: str) -> tuple[Json, int]:
        fields = Fields.of_request()
        amount_fen = to_fen(fields.text("amount"))
        if amount_fen is None or amount_fen <= 0:
            raise Problem("amount must be yuan above zero, with at most two decimals.")
        with self.house.work() as work:
            refund = refunds.reserve(work, self.own_chit(work, code), fields.text("request_id"), amount_fen)
        state = refunds.send(self.house, refund)
        if state is RefundState.DECLINED:
            raise Conflict("Alipay declined the refund.")
        return {"state": state.name.lower()}, 200 if state is RefundState.MADE else 202


class Reconciliation(StaffView):
    def get(self, day: str) -> Json:
        try:
            bill_day = date.fromisoformat(day)
        except ValueError:
            raise Problem("The date must be written as 2026-03-01.") from None
        return {"differences": [asdict(each) for each in bills.differences(self.house, bill_day)]}


class Notifications(HouseView):
    def post(self) -> tuple[str, int]:
        fields = request.form.to_dict()
        if account().is_our_notification(fields) and settling.apply_report(self.house, fields):
            return "success", 200
        return "fail", 400


ROUTES: Routes = {
    "/api/chits/<code>/qr": ChitCode,
    "/api/chits/<code>/check": ChitCheck,
    "/api/counter/chits/<code>/refunds": Refunds,
    "/api/office/reconciliation/<day>": Reconciliation,
    codes.NOTIFY_PATH: Notifications,
}
