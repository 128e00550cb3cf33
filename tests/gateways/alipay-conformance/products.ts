import { expect } from 'vitest';
import { readPaymentForm } from '../../../src/gateways/index.js';
import type { World } from '../world.js';
import type { Fields, SdkClient, SdkRequest } from './client.js';

export interface Scene extends Pick<World, 'gateway' | 'merchant'> {
  sdk: SdkClient;
}

export const TITLE = '绿茶 50% off + "more"';
const OK = { ok: true };

/** A request whose notifications go to the merchant. */
function notifying({ merchant }: Scene, method: string, content: Fields): SdkRequest {
  return { method, content, parameters: { notify_url: `${merchant.url}/notify` } };
}

function order(
  scene: Scene,
  method: string,
  outTradeNo: string,
  productCode: string,
  more: Fields = {},
): SdkRequest {
  const shared = {
    out_trade_no: outTradeNo,
    total_amount: '50.00',
    subject: TITLE,
    product_code: productCode,
  };
  return notifying(scene, method, { ...shared, ...more });
}

export async function payOnTheWeb(scene: Scene): Promise<void> {
  const { sdk, gateway } = scene;
  const html = await sdk.form(order(scene, 'alipay.trade.page.pay', 'PAGE', 'FAST_INSTANT_TRADE_PAY'));
  expect(gateway.buyer.openCashier(readPaymentForm(html) ?? { url: '' })).toMatchObject(OK);
  expect(gateway.buyer.pay('PAGE')).toMatchObject(OK);

  const link = await sdk.link(order(scene, 'alipay.trade.wap.pay', 'WAP', 'QUICK_WAP_WAY'));
  expect((await fetch(link)).status).toBe(200);
  expect(gateway.buyer.pay('WAP')).toMatchObject(OK);
}

export async function payInAnApp(scene: Scene): Promise<void> {
  const orderString = await scene.sdk.orderString(
    order(scene, 'alipay.trade.app.pay', 'APP', 'QUICK_MSECURITY_PAY'),
  );
  expect(scene.gateway.buyer.answerWallet({ orderString })).toMatchObject({
    client: { resultStatus: '9000' },
  });
}

export async function payInAMiniProgram(scene: Scene): Promise<void> {
  const { sdk, gateway } = scene;
  const parameters = { grant_type: 'authorization_code', code: gateway.buyer.authCode() };
  const user = await sdk.execute({ method: 'alipay.system.oauth.token', parameters });
  const buyer = { buyer_id: user.user_id, op_app_id: gateway.env.ALIPAY_APP_ID };
  const created = await sdk.execute(order(scene, 'alipay.trade.create', 'JSAPI', 'JSAPI_PAY', buyer));
  expect(gateway.buyer.answerWallet({ tradeNo: String(created.trade_no) })).toMatchObject(OK);
}

export async function payInAShop(scene: Scene): Promise<void> {
  const { sdk, gateway } = scene;
  const scan = (outTradeNo: string, code: string): Promise<Fields> => {
    const scanned = { scene: 'bar_code', auth_code: code };
    return sdk.execute(order(scene, 'alipay.trade.pay', outTradeNo, 'FACE_TO_FACE_PAYMENT', scanned));
  };
  expect(await scan('BARCODE', gateway.buyer.paymentCode())).toMatchObject({ total_amount: '50.00' });
  expect(await scan('SLOW', gateway.buyer.paymentCode({ behaviour: 'needs-password' }))).toMatchObject({
    code: '10003',
  });
  expect(
    await sdk.execute({ method: 'alipay.trade.cancel', content: { out_trade_no: 'SLOW' } }),
  ).toMatchObject({
    action: 'close',
  });

  const shown = await sdk.execute(order(scene, 'alipay.trade.precreate', 'QR', 'QR_CODE_OFFLINE'));
  expect(gateway.buyer.answerWallet({ qrCode: String(shown.qr_code) })).toMatchObject(OK);
}

export async function holdCaptureAndRelease(scene: Scene): Promise<void> {
  const { sdk, gateway } = scene;
  const ids = { out_order_no: 'HOLD', out_request_no: 'FREEZE' };
  const terms = { ...ids, order_title: TITLE, amount: '80.00', product_code: 'PREAUTH_PAY' };
  const orderString = await sdk.orderString(notifying(scene, 'alipay.fund.auth.order.app.freeze', terms));
  expect(gateway.buyer.answerWallet({ orderString })).toMatchObject(OK);
  const hold = await sdk.execute({ method: 'alipay.fund.auth.operation.detail.query', content: ids });
  expect(hold).toMatchObject({ status: 'SUCCESS', rest_amount: '80.00' });

  const { auth_no } = hold;
  const captured = await sdk.execute(order(scene, 'alipay.trade.pay', 'CAPTURE', 'PREAUTH_PAY', { auth_no }));
  expect(captured).toMatchObject({ total_amount: '50.00' });
  const release = (amount: string): Promise<Fields> => {
    const content = { auth_no, out_request_no: `RELEASE_${amount.length}`, amount, remark: TITLE };
    return sdk.execute({ method: 'alipay.fund.auth.order.unfreeze', content });
  };
  expect(await release('100.00')).toMatchObject({ sub_code: 'REQUEST_AMOUNT_EXCEED' });
  expect(await release('30.00')).toMatchObject({ status: 'SUCCESS', amount: '30.00' });
}

export async function signChargeAndUnsign(scene: Scene, today: string): Promise<void> {
  const { sdk, gateway } = scene;
  const names = {
    external_agreement_no: 'PLAN',
    personal_product_code: 'CYCLE_PAY_AUTH_P',
    sign_scene: 'INDUSTRY|DIGITAL_MEDIA',
  };
  const link = await sdk.link(
    notifying(scene, 'alipay.user.agreement.page.sign', {
      ...names,
      product_code: 'GENERAL_WITHHOLDING',
      access_params: { channel: 'ALIPAYAPP' },
      period_rule_params: { period_type: 'MONTH', period: 1, execute_time: today, single_amount: '50.00' },
    }),
  );
  expect(gateway.buyer.answerWallet({ orderString: link })).toMatchObject(OK);
  const { status, agreement_no } = await sdk.execute({
    method: 'alipay.user.agreement.query',
    content: names,
  });
  expect(status).toBe('NORMAL');

  const charge = (outTradeNo: string): Promise<Fields> => {
    const more = { agreement_params: { agreement_no } };
    return sdk.execute(order(scene, 'alipay.trade.pay', outTradeNo, 'GENERAL_WITHHOLDING', more));
  };
  expect(await charge('RENEWAL')).toMatchObject({ total_amount: '50.00' });
  expect(await charge('TOO_SOON')).toMatchObject({ sub_code: 'ACQ.CYCLE_PAY_DATE_NOT_MATCH' });
  await sdk.execute({ method: 'alipay.user.agreement.unsign', content: { agreement_no } });
  expect(gateway.agreements.get('PLAN')?.status).toBe('UNSIGN');
}

export async function sellToAnAgent({ sdk, gateway }: Scene): Promise<void> {
  const { ALIPAY_APP_ID: appId, ALIPAY_SELLER_ID: sellerId } = gateway.env;
  const price = { out_trade_no: 'A2M', amount: '50.00', currency: 'CNY', resource_id: 'recipe' };
  const terms = { ...price, pay_before: new Date(gateway.clock.now() + 60_000).toISOString() };
  const goods = { goods_name: TITLE, seller_id: sellerId, service_id: 'api_mock_service_id' };
  const signature = await sdk.sign({ ...terms, ...goods });
  const challenge = {
    protocol: { ...terms, seller_signature: signature, seller_sign_type: 'RSA2', seller_unique_id: sellerId },
    method: { ...goods, seller_name: 'Tea shop', seller_app_id: appId, seller_unique_id_key: 'seller_id' },
  };
  const paid = gateway.agent.pay(Buffer.from(JSON.stringify(challenge)).toString('base64url'));
  if (!paid.ok) throw new Error(paid.message);

  const { protocol, method } = JSON.parse(atob(paid.header));
  const verified = await sdk.execute({
    method: 'alipay.aipay.agent.payment.verify',
    content: { ...protocol, ...method },
  });
  expect(verified).toMatchObject({ active: true, amount: '50.00', resource_id: 'recipe' });
  const content = { trade_no: protocol.trade_no };
  expect(await sdk.execute({ method: 'alipay.aipay.agent.fulfillment.confirm', content })).toMatchObject(
    content,
  );
}
