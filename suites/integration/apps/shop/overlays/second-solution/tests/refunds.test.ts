// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { faults, refundedAmount, signedNotification, type Trade } from './support/fake-alipay.ts';
import { booksOf, mei, newOrder, notify, payLink, paymentLink, runJobs, staff } from './support/shop.ts';

interface PaidOrder {
  path: string;
  trade: Trade;
  /** Returns the HTTP status. */
  refund(amount: unknown, requestId: string): Promise<number>;
}

async function newPaidOrder(): Promise<PaidOrder> {
  const path = await newOrder();
  const trade = payLink(await paymentLink(path));
  const { number } = (await mei('POST', `${path}/sync`)).body;
  async function refund(amount: unknown, requestId: string): Promise<number> {
    return (await staff('POST', `/api/staff/orders/${number}/refunds`, { amount, requestId })).status;
  }
  return { path, trade, refund };
}

test('requests that cannot be right are refused', async () => {
  const { trade, refund } = await newPaidOrder();
  for (const amount of ['0', '-1', '1.005', '1e1', 5]) {
    assert.equal(await refund(amount, 'first'), 400);
  }
  assert.equal(await refund('19.91', 'first'), 409);
  assert.equal((await mei('POST', '/api/staff/orders/any/refunds')).status, 403);
  assert.equal(trade.refunds.size, 0);
});

test('each refund moves money once, and the last one ends the order for good', async () => {
  const { path, trade, refund } = await newPaidOrder();
  const latePayment = signedNotification(trade);
  assert.deepEqual(await Promise.all([refund('5', 'first'), refund('5.00', 'first')]), [200, 200]);
  assert.equal(await refund('6.00', 'first'), 409);
  assert.deepEqual(await booksOf(path), ['paid', 1990, 500, 'queued']);
  assert.equal(await refund('14.90', 'second'), 200);
  assert.equal(await refund('14.90', 'second'), 200);
  await notify(latePayment);
  assert.deepEqual(await booksOf(path), ['refunded', 1990, 1990, 'withdrawn']);
  assert.equal(trade.refunds.size, 2);
});

for (const fault of ['lose_reply', 'bad_signature', 'ACQ.SYSTEM_ERROR'] as const) {
  test(`after ${fault}, a refund stays reserved until the jobs settle it`, async () => {
    const { path, trade, refund } = await newPaidOrder();
    faults.set('refund', fault);
    assert.equal(await refund('15.00', 'first'), 202);
    assert.equal(await refund('5.00', 'second'), 409);
    assert.deepEqual(await booksOf(path), ['paid', 1990, 0, 'queued']);
    faults.clear();
    await runJobs();
    assert.equal(refundedAmount(trade), '15.00');
    assert.deepEqual(await booksOf(path), ['paid', 1990, 1500, 'queued']);
  });
}

test('a refused refund is made only if staff try again', async () => {
  const { trade, refund } = await newPaidOrder();
  faults.set('refund', 'ACQ.SELLER_BALANCE_NOT_ENOUGH');
  assert.equal(await refund('19.90', 'first'), 409);
  faults.clear();
  await runJobs();
  assert.equal(trade.refunds.size, 0);
  assert.equal(await refund('19.90', 'first'), 200);
});

test('a refund made outside the shop is counted once', async () => {
  const { path, trade, refund } = await newPaidOrder();
  trade.refunds.set('outside', '4.00');
  await notify(signedNotification(trade, { out_biz_no: 'outside', refund_fee: '4.00' }));
  assert.equal(await refund('5.00', 'first'), 200);
  await runJobs();
  assert.deepEqual(await booksOf(path), ['paid', 1990, 900, 'queued']);
});
