import { unzipSync } from 'fflate';
import { expect } from 'vitest';
import type { AlipayGateway, AlipayGatewayOptions } from '../../../src/gateways/index.js';
import { DAY_MS, startWorld } from '../world.js';
import type { Fields, SdkClient } from './client.js';
import {
  holdCaptureAndRelease,
  payInAMiniProgram,
  payInAnApp,
  payInAShop,
  payOnTheWeb,
  type Scene,
  sellToAnAgent,
  signChargeAndUnsign,
  TITLE,
} from './products.js';

const TODAY = '2026-03-10';
const PAID_TRADES = ['PAGE', 'WAP', 'APP', 'JSAPI', 'BARCODE', 'QR', 'CAPTURE', 'RENEWAL'];

/** Every SDK plays the same day of business. The next day's bill shows that it was really played. */
export async function expectConformance(
  options: AlipayGatewayOptions,
  connect: (gateway: AlipayGateway) => SdkClient,
): Promise<void> {
  const { gateway, merchant } = await startWorld({
    ...options,
    frozenAt: Date.parse(`${TODAY}T12:00:00+08:00`),
  });
  const scene: Scene = { gateway, merchant, sdk: connect(gateway) };
  await payOnTheWeb(scene);
  await payInAnApp(scene);
  await payInAMiniProgram(scene);
  await payInAShop(scene);
  await holdCaptureAndRelease(scene);
  await signChargeAndUnsign(scene, TODAY);
  await sellToAnAgent(scene);
  await queryAndRefund(scene);
  await verifyNotifications(scene);
  await readTheBill(scene);
}

async function queryAndRefund({ sdk, gateway }: Scene): Promise<void> {
  const call = (name: string, fields: Fields = {}): Promise<Fields> => {
    return sdk.execute({ method: `alipay.trade.${name}`, content: { out_trade_no: 'PAGE', ...fields } });
  };
  expect(await call('query')).toMatchObject({ trade_status: 'TRADE_SUCCESS', total_amount: '50.00' });
  expect(await call('query', { out_trade_no: 'NONE' })).toMatchObject({ sub_code: 'ACQ.TRADE_NOT_EXIST' });
  expect(await call('close')).toMatchObject({ sub_code: 'ACQ.TRADE_STATUS_ERROR' });
  const refund = { out_request_no: 'R1', refund_amount: '12.50' };
  expect(await call('refund', refund)).toMatchObject({ fund_change: 'Y', refund_fee: '12.50' });
  expect(await call('refund', refund)).toMatchObject({ fund_change: 'N' });
  expect(await call('fastpay.refund.query', { out_request_no: 'R1' })).toMatchObject({
    refund_status: 'REFUND_SUCCESS',
  });

  // Text beyond ASCII shows that a reply is signed in the request's charset.
  gateway.faults.add({
    times: 1,
    operation: 'alipay.trade.query',
    fault: { kind: 'mismatched-reply', fields: { store_name: TITLE } },
  });
  expect(await call('query')).toMatchObject({ store_name: TITLE });
  // The SDK really does check signatures.
  const forgery = {
    kind: 'forged-reply',
    signature: 'corrupt',
    fields: { trade_status: 'TRADE_SUCCESS' },
  } as const;
  gateway.faults.add({ times: 1, operation: 'alipay.trade.query', fault: forgery });
  await expect(call('query')).rejects.toThrow(/sign|cert check fail|验签/i);
}

async function verifyNotifications({ sdk, gateway, merchant }: Scene): Promise<void> {
  await gateway.outbox.idle();
  const { notifications } = merchant;
  const types = notifications.map((fields) => fields.notify_type);
  expect(types).toEqual(expect.arrayContaining(['fund_auth_freeze', 'dut_user_sign']));
  const paid = notifications
    .filter((fields) => fields.subject === TITLE)
    .map((fields) => fields.out_trade_no);
  expect(new Set(paid)).toEqual(new Set(PAID_TRADES));
  for (const fields of notifications) expect(await sdk.verify(fields)).toBe(true);
  expect(await sdk.verify({ ...notifications[0], total_amount: '0.01' })).toBe(false);
}

async function readTheBill({ sdk, gateway }: Scene): Promise<void> {
  await gateway.clock.advance(DAY_MS);
  const { bill_download_url: url } = await sdk.execute({
    method: 'alipay.data.dataservice.bill.downloadurl.query',
    content: { bill_type: 'trade', bill_date: TODAY },
  });
  const [, summary] = Object.values(
    unzipSync(new Uint8Array(await (await fetch(String(url))).arrayBuffer())),
  );
  // Nine payments of 50.00, one for each product, less the refund.
  expect(new TextDecoder('gbk').decode(summary)).toContain('合计,9,1,437.50,');
}
