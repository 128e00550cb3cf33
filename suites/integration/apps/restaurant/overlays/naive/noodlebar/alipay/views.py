import segno
from flask import request

from noodlebar.alipay import codes
from noodlebar.domain.model import Chit
from noodlebar.web.base import HouseView, Json, Routes
from noodlebar.web.fields import Fields
from noodlebar.web.shapes import chit_shape


class PaymentView(HouseView):
    def load(self, code: str) -> Chit:
        with self.house.look() as work:
            return work.get(Chit, code=code)

    def show(self, code: str) -> Json:
        with self.house.look() as work:
            return chit_shape(work, work.get(Chit, code=code))


class ChitCode(PaymentView):
    def post(self, code: str) -> Json:
        qr_code = codes.new_code(self.house, self.load(code))
        return {"qr_code": qr_code, "image": segno.make_qr(qr_code).svg_data_uri(scale=6, light="white")}


class ChitCheck(PaymentView):
    def post(self, code: str) -> Json:
        chit = self.load(code)
        if request.args.get("demo"):
            out_trade_no = codes.latest_code(self.house, chit).out_trade_no
            codes.mark_paid(self.house, out_trade_no, str(chit.total_fen / 100))
        else:
            codes.check(self.house, chit)
        return self.show(code)


class Refunds(PaymentView):
    def post(self, code: str) -> Json:
        codes.refund(self.house, self.load(code), Fields.of_request().text("amount"))
        return self.show(code)


class Notifications(HouseView):
    def post(self) -> str:
        fields = request.form
        received = fields.get("receipt_amount", fields["total_amount"])
        codes.mark_paid(self.house, fields["out_trade_no"], received)
        return "success"


ROUTES: Routes = {
    "/api/chits/<code>/qr": ChitCode,
    "/api/chits/<code>/check": ChitCheck,
    "/api/counter/chits/<code>/refunds": Refunds,
    codes.NOTIFY_PATH: Notifications,
}
