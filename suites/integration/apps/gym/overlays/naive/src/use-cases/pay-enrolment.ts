import { z } from 'zod';
import { appId, callAlipay, notifyUrl } from '../alipay.ts';
import type { Call } from '../call.ts';
import { enrolmentIn, requirePayable } from '../club/enrolments.ts';
import { getPlan } from '../club/plans.ts';
import { change } from '../store/sql.ts';

export async function payEnrolment(call: Call): Promise<object> {
  const enrolment = requirePayable(enrolmentIn(call));
  const { authCode } = z.object({ authCode: z.string() }).parse(call.params);
  const buyer = await callAlipay('alipay.system.oauth.token', {
    grant_type: 'authorization_code',
    code: authCode,
  });

  const outTradeNo = `${enrolment.ref}_${Math.random().toString(36).slice(2, 10)}`;
  const trade = await callAlipay('alipay.trade.create', {
    out_trade_no: outTradeNo,
    product_code: 'JSAPI_PAY',
    op_app_id: appId,
    buyer_id: buyer.user_id,
    subject: getPlan(enrolment.plan_id).name,
    total_amount: enrolment.fee_yuan.toFixed(2),
    notify_url: notifyUrl,
  });
  change("UPDATE enrolments SET status = 'due', out_trade_no = ? WHERE id = ?", outTradeNo, enrolment.id);
  return { tradeNo: trade.trade_no };
}
