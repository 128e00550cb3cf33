# paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import segno
from flask import request

from noodlebar.alipay import codes
from noodlebar.alipay.account import account
from noodlebar.web.base import HouseView, Json, Routes


class ChitCode(HouseView):
    def post(self, code: str) -> Json:
        with self.house.work() as work:
            chit = self.own_chit(work, code)
            record = codes.code_for(work, chit)
        qr_code = codes.precreate(record, chit)
        return {"qr_code": qr_code, "image": segno.make_qr(qr_code).svg_data_uri(scale=6, light="white")}


class Notifications(HouseView):
    def post(self) -> tuple[str, int]:
        fields = request.form.to_dict()
        if not account().is_our_notification(fields):
            return "fail", 400
        with self.house.work() as work:
            is_accepted = codes.accept_notification(work, fields)
        return ("success", 200) if is_accepted else ("fail", 400)


ROUTES: Routes = {"/api/chits/<code>/qr": ChitCode, codes.NOTIFY_PATH: Notifications}
