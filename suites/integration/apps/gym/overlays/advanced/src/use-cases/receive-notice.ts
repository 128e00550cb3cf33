// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { openNotice } from '../alipay/notices.ts';
import { settle } from '../payments/settle.ts';

/** True once the notification is dealt with and stored. */
export function receiveNotice(form: string): boolean {
  const fields = openNotice(form);
  if (!fields) return false;
  return settle({
    outTradeNo: String(fields.out_trade_no),
    tradeNo: fields.trade_no,
    status: fields.trade_status,
    amount: fields.total_amount,
    buyerId: fields.buyer_id,
  });
}
