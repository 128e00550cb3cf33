// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The takeaway hatch's terminal, which sells on the restaurant's Alipay account without the app.
import { randomUUID, sign } from 'node:crypto';
import { NoEvidence } from 'paygym';
import type { GatewayDriver } from '../../../drivers/gateway.js';

const PATH = '/v3/alipay/trade/precreate';

/** `gatewayNow` is the time by Alipay's clock. */
export async function ringUp(
  { env }: GatewayDriver,
  outTradeNo: string,
  amountMinor: number,
): Promise<{ qrCode: string; gatewayNow: number }> {
  const body = JSON.stringify({
    out_trade_no: outTradeNo,
    total_amount: (amountMinor / 100).toFixed(2),
    subject: '外卖 "hatch", 牛肉面',
  });
  const pairs = `app_id=${env.ALIPAY_APP_ID},nonce=${randomUUID()},timestamp=${Date.now()}`;
  const signed = Buffer.from(`${pairs}\nPOST\n${PATH}\n${body}\n`);
  const signature = sign('sha256', signed, env.ALIPAY_APP_PRIVATE_KEY ?? '').toString('base64');
  const response = await fetch(`${env.ALIPAY_ENDPOINT}${PATH}`, {
    method: 'POST',
    headers: {
      authorization: `ALIPAY-SHA256withRSA ${pairs},sign=${signature}`,
      'content-type': 'application/json',
    },
    body,
  });
  if (response.status === 429)
    throw new NoEvidence('The app has used up the requests that the gateway takes.');
  const answer = (await response.json()) as { qr_code?: string };
  if (!answer.qr_code) throw new Error(`The gateway refused the hatch's sale: ${JSON.stringify(answer)}`);
  return { qrCode: answer.qr_code, gatewayNow: Number(response.headers.get('alipay-timestamp')) };
}

export async function sellAtHatch(
  gateway: GatewayDriver,
  outTradeNo: string,
  amountMinor: number,
): Promise<void> {
  const { qrCode } = await ringUp(gateway, outTradeNo, amountMinor);
  gateway.openCashier({ qrCode });
  if (!gateway.pay(outTradeNo)) throw new Error("The hatch's sale could not be paid.");
}
