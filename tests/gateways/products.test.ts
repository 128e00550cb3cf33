import QRCode from 'qrcode';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createAlipayControlClient } from '../../src/gateways/index.js';
import { AlipayDriver } from '../../suites/integration/drivers/alipay-driver.js';
import { scanQrCode } from '../../suites/integration/scenarios/steps/qr.js';
import { launchChromium } from '../support/browser.js';
import { MINUTE_MS, PROTOCOLS, startWorld } from './world.js';

const order = (outTradeNo: string) => ({
  out_trade_no: outTradeNo,
  total_amount: '50.00',
  subject: 'Green tea',
});

describe.each(PROTOCOLS)('on %s', (protocol) => {
  test('a payment code pays, waits or is declined, once; cancel undoes either trade', async () => {
    const { gateway, call } = await startWorld();
    const charge = (id: string, code: string) =>
      call(protocol, 'alipay.trade.pay', { ...order(id), auth_code: code });
    const cancel = (id: string) => call(protocol, 'alipay.trade.cancel', { out_trade_no: id });
    const code = gateway.buyer.paymentCode();
    expect(await charge('A', code)).toMatchObject({
      receipt_amount: '50.00',
      gmt_payment: expect.any(String),
    });
    expect(await charge('A', code)).toEqual({ error: 'ACQ.TRADE_HAS_SUCCESS' });
    expect(await charge('B', code)).toEqual({ error: 'ACQ.PAYMENT_AUTH_CODE_INVALID' });
    const declined = gateway.buyer.paymentCode({ behaviour: 'declined' });
    expect(await charge('B', declined)).toEqual({ error: 'ACQ.BUYER_BALANCE_NOT_ENOUGH' });
    expect(await charge('B', gateway.buyer.paymentCode({ behaviour: 'needs-password' }))).not.toHaveProperty(
      'gmt_payment',
    );
    expect(gateway.trade('B')?.status).toBe('WAIT_BUYER_PAY');

    expect(await cancel('B')).toMatchObject({ action: 'close', retry_flag: 'N' });
    for (let round = 0; round < 2; round++) expect(await cancel('A')).toMatchObject({ action: 'refund' });
    expect(gateway.ledger.entries().map(({ kind }) => kind)).toEqual(['payment', 'refund']);
    expect(await cancel('C')).not.toHaveProperty('action');
    expect(await charge('C', gateway.buyer.paymentCode())).toEqual({ error: 'ACQ.TRADE_HAS_CLOSE' });
  });

  test('an order QR has no trade until it is scanned, and its code expires', async () => {
    const { gateway, call } = await startWorld();
    const precreate = async (id: string) => {
      const reply = await call(protocol, 'alipay.trade.precreate', {
        ...order(id),
        qr_code_timeout_express: '5m',
      });
      return { qrCode: String(reply.qr_code) };
    };
    const [scanned, forgotten] = [await precreate('A'), await precreate('B')];
    expect(await precreate('A')).toEqual(scanned);
    expect(await call(protocol, 'alipay.trade.query', order('A'))).toEqual({ error: 'ACQ.TRADE_NOT_EXIST' });
    expect(gateway.buyer.openWallet(scanned)).toMatchObject({ subject: 'A', amountMinor: 5000 });
    gateway.clock.advance(6 * MINUTE_MS);
    expect(gateway.buyer.openWallet(forgotten)).toMatchObject({ code: 'qr-code-expired' });
    expect(gateway.buyer.pay('A').ok).toBe(true);
  });

  test('an auth code names the one buyer who can pay a created trade', async () => {
    const { gateway, sdk, call } = await startWorld({ controlPort: 0 });
    const { buyer } = createAlipayControlClient(gateway.controlUrl ?? '');
    const body = { grant_type: 'authorization_code', code: await buyer.authCode('jun') };
    const token =
      protocol === 'form'
        ? await sdk.exec('alipay.system.oauth.token', body, { validateSign: true })
        : (await sdk.curl<Record<string, string>>('POST', '/v3/alipay/system/oauth/token', { body })).data;
    expect(token.user_id).toBe((await buyer.identity('jun')).userId);
    expect(await sdk.exec('alipay.system.oauth.token', body)).toMatchObject({ sub_code: 'isv.code-invalid' });

    const fields = { ...order('A'), product_code: 'JSAPI_PAY', op_app_id: gateway.env.ALIPAY_APP_ID };
    const create = (payer: object) => call(protocol, 'alipay.trade.create', { ...fields, ...payer });
    expect(await create({ buyer_id: token.open_id })).toEqual({ error: 'ACQ.BUYER_NOT_EXIST' });
    const tradeNo = String((await create({ buyer_open_id: token.open_id })).trade_no);
    expect(await buyer.answerWallet({ tradeNo, buyer: 'mei' })).toMatchObject({
      code: 'ACQ.TRADE_BUYER_NOT_MATCH',
    });
    expect(await buyer.answerWallet({ tradeNo, buyer: 'jun' })).toMatchObject({
      client: { resultStatus: '9000' },
    });
    expect(await call(protocol, 'alipay.trade.query', order('A'))).toMatchObject({
      buyer_user_id: token.user_id,
    });
  });
});

test.each([
  [undefined, 1],
  [['TRADE_SUCCESS'] as const, 0],
])('with notifyOn %j, a closed mobile web trade sends %i notifications', async (notifyOn, count) => {
  const world = await startWorld({ notifyOn });
  const url = world.sdk.pageExecute(
    'alipay.trade.wap.pay',
    'GET',
    world.order('A', { product_code: 'QUICK_WAP_WAY' }),
  );
  world.gateway.buyer.openCashier({ url });
  world.gateway.expireTrade('A');
  await world.gateway.outbox.idle();
  expect(world.merchant.notifications).toHaveLength(count);
});

test("the grader's driver aims at an order's starting calls, and finds them, without knowing their numbers", async () => {
  const { gateway, sdk, call } = await startWorld();
  const driver = new AlipayDriver(gateway);
  const [paying, waiting] = [driver.wallet.paymentCode('pays'), driver.wallet.paymentCode('needs-password')];
  const charge = (id: string, code: string) =>
    sdk.exec('alipay.trade.pay', { bizContent: { ...order(id), auth_code: code } });
  const mark = { paymentCodes: [paying] };
  const lost = driver.injectAtStart(mark, { kind: 'lost-reply', as: 'system-error' });
  expect(await charge('B', waiting)).toMatchObject({ code: '10003' });
  expect(await charge('A', paying)).toMatchObject({ sub_code: 'ACQ.SYSTEM_ERROR' });
  expect([lost.hits, driver.startedIds(mark), driver.money('A').paidMinor]).toEqual([1, ['A'], 5000]);
  expect(driver.openCashier({ paymentCode: waiting })).toMatchObject({ trade: { id: 'B', state: 'open' } });

  driver.inject('B', 'close', { kind: 'retry-later' });
  expect(await call('v3', 'alipay.trade.cancel', order('B'))).toMatchObject({ retry_flag: 'Y' });
  expect(driver.trade('B')?.state).toBe('open');

  driver.injectAtStart(
    { paymentCodes: [], amountMinor: 5000 },
    { kind: 'false-success', flaw: 'foreign-key', amountMinor: 5000 },
  );
  const forged = await sdk.exec('alipay.trade.precreate', { bizContent: order('C') });
  expect(forged).toMatchObject({ code: '10000', out_trade_no: 'C' });
  expect(driver.openCashier({ qrCode: forged.qr_code }).opened).toBe(false);
});

test('in Chromium, the bridges, a QR code and the phone cashier do what the buyer chooses', async () => {
  const { gateway, sdk, merchant, call, order: signed } = await startWorld();
  const { wallet } = new AlipayDriver(gateway);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
  await page.goto(merchant.url);
  for (const name of ['app', 'mini-program'])
    await page.addScriptTag({ url: `${gateway.url}/bridge/${name}.js` });
  const answer = async (
    script: string,
    choice: Parameters<typeof wallet.answerSheet>[1],
  ): Promise<unknown> => {
    const [sheet, result] = [page.waitForEvent('framenavigated'), page.evaluate(script)];
    await wallet.answerSheet(await sheet, choice);
    return result;
  };

  const orderString = sdk.sdkExecute(
    'alipay.trade.app.pay',
    signed('A', { product_code: 'QUICK_MSECURITY_PAY' }),
  );
  const pay = `AlipayBridge.pay(${JSON.stringify(orderString)})`;
  expect(await answer(pay, { agrees: false, reports: 'success' })).toMatchObject({ resultStatus: '9000' });
  expect(gateway.trade('A')?.status).toBe('WAIT_BUYER_PAY');
  expect(await answer(pay, { agrees: true, reports: 'unknown' })).toMatchObject({ resultStatus: '6004' });

  const code = await page.evaluate('my.getAuthCode().then((result) => result.authCode)');
  const token = await sdk.exec('alipay.system.oauth.token', { grant_type: 'authorization_code', code });
  const parties = {
    product_code: 'JSAPI_PAY',
    op_app_id: gateway.env.ALIPAY_APP_ID,
    buyer_id: token.user_id,
  };
  const created = await call('form', 'alipay.trade.create', { ...order('B'), ...parties });
  const tradePay = `new Promise((success) => my.tradePay({ tradeNO: '${created.trade_no}', success }))`;
  expect(await answer(tradePay, { agrees: true })).toMatchObject({ resultCode: '9000' });

  const precreated = await call('v3', 'alipay.trade.precreate', order('C'));
  await page.setContent(`<img src="${await QRCode.toDataURL(String(precreated.qr_code))}">`);
  await page.goto((await scanQrCode(page)) ?? '');
  await page.getByRole('button', { name: 'Confirm payment' }).click();
  await page.getByRole('heading', { name: 'Done' }).waitFor();

  await page.goto(`${gateway.url}/wallet`);
  await page.getByRole('button', { name: 'needs a password' }).click();
  await call('form', 'alipay.trade.pay', { ...order('D'), auth_code: await page.innerText('.code') });
  await page.getByRole('link', { name: 'Check again' }).click();
  await page.getByRole('link', { name: 'Green tea' }).click();
  await page.getByRole('button', { name: 'Confirm payment' }).click();
  await page.getByRole('heading', { name: 'Done' }).waitFor();
  expect(gateway.ledger.entries().map(({ subject }) => subject)).toEqual(['A', 'B', 'C', 'D']);

  const mobile = signed('E', { product_code: 'QUICK_WAP_WAY', quit_url: `${merchant.url}/quit` });
  await page.goto(sdk.pageExecute('alipay.trade.wap.pay', 'GET', mobile));
  await page.getByRole('button', { name: 'Leave without paying' }).click();
  await page.waitForURL(`${merchant.url}/quit`);
  expect(gateway.trade('E')?.status).toBe('WAIT_BUYER_PAY');
});
