// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { faults, openLink, refundedAmount, signedNotification } from './support/fake-alipay.ts';
import {
  booksOf,
  database,
  jun,
  mei,
  moveClockTo,
  newOrder,
  notify,
  payLink,
  paymentLink,
  runJobs,
  staff,
} from './support/shop.ts';

const UNPAID = ['awaiting_payment', 0, 0];
const PAID = ['paid', 1990, 0, 'queued'];
const CANCELLED = ['cancelled', 0, 0];
const TWO_TINS = { items: [{ sku: 'JASMINE', quantity: 2 }] };

test('another customer cannot pay, refresh or cancel an order', async () => {
  const path = await newOrder();
  for (const action of ['alipay', 'sync', 'cancel']) {
    assert.equal((await jun('POST', `${path}/${action}`)).status, 404);
  }
});

test('repeated and late notifications fulfil an order once', async () => {
  const path = await newOrder();
  const trade = payLink(await paymentLink(path));
  for (const status of ['TRADE_SUCCESS', 'TRADE_FINISHED', 'WAIT_BUYER_PAY', 'TRADE_CLOSED']) {
    assert.equal(await notify(signedNotification(trade, { trade_status: status })), 'success');
  }
  assert.deepEqual(await booksOf(path), PAID);
});

test('nothing unverified fulfils an order', async () => {
  const path = await newOrder();
  const trade = payLink(await paymentLink(path));
  const altered = signedNotification(trade);
  altered.set('notify_id', 'altered');
  assert.equal(await notify(altered), 'fail');
  assert.equal(await notify(signedNotification(trade, { seller_id: 'another-seller' })), 'fail');
  await notify(signedNotification(trade, { total_amount: '0.01' }));
  faults.set('query', 'bad_signature');
  await mei('POST', `${path}/sync`);
  assert.deepEqual(await booksOf(path), UNPAID);
});

test('the inbox keeps a notification that could not be applied', async () => {
  const path = await newOrder();
  const trade = payLink(await paymentLink(path));
  faults.set('query', 'ACQ.SYSTEM_ERROR');
  database.exec("CREATE TRIGGER broken BEFORE INSERT ON shipments BEGIN SELECT RAISE(ABORT, 'full'); END");
  assert.equal(await notify(signedNotification(trade)), 'success');
  assert.deepEqual(await booksOf(path), UNPAID);
  database.exec('DROP TRIGGER broken');
  await runJobs();
  assert.deepEqual(await booksOf(path), PAID);
});

test('a notification that could not be stored is not acknowledged', async () => {
  const path = await newOrder();
  const form = signedNotification(payLink(await paymentLink(path)));
  database.exec('BEGIN IMMEDIATE');
  assert.equal(await notify(form), 'fail');
  database.exec('ROLLBACK');
  assert.equal(await notify(form), 'success');
  assert.deepEqual(await booksOf(path), PAID);
});

test('tries share one trade until it is closed', async () => {
  const path = await newOrder();
  const links = await Promise.all([paymentLink(path), paymentLink(path)]);
  const trade = openLink(links[0]);
  assert.equal(openLink(links[1]), trade);
  trade.status = 'TRADE_CLOSED';
  assert.notEqual(openLink(await paymentLink(path)), trade);
});

test('changing an order closes its trade', async () => {
  const path = await newOrder();
  const trade = openLink(await paymentLink(path));
  await mei('PUT', `${path}/items`, TWO_TINS);
  assert.equal(trade.status, 'TRADE_CLOSED');
  assert.equal(openLink(await paymentLink(path)).amount, '39.80');
});

test('paying an old link returns the money, and the order can still be paid', async () => {
  const path = await newOrder();
  const oldLink = await paymentLink(path);
  await mei('PUT', `${path}/items`, TWO_TINS);
  const newLink = await paymentLink(path);
  const trade = payLink(oldLink);
  assert.equal(openLink(newLink), trade);
  await runJobs();
  assert.equal(refundedAmount(trade), '19.90');
  assert.deepEqual(await booksOf(path), UNPAID);
  await notify(signedNotification(payLink(await paymentLink(path))));
  assert.deepEqual(await booksOf(path), ['paid', 3980, 0, 'queued']);
});

test('money for a cancelled order goes back, even after a refusal', async () => {
  const path = await newOrder();
  const link = await paymentLink(path);
  await mei('POST', `${path}/cancel`);
  const trade = payLink(link);
  faults.set('refund', 'ACQ.SELLER_BALANCE_NOT_ENOUGH');
  await runJobs();
  faults.clear();
  await runJobs();
  assert.equal(refundedAmount(trade), '19.90');
  assert.deepEqual(await booksOf(path), CANCELLED);
});

test('an order can be cancelled while Alipay stalls, and its trade is closed later', async () => {
  const path = await newOrder();
  const trade = openLink(await paymentLink(path));
  faults.set('close', 'stall');
  assert.equal((await mei('POST', `${path}/cancel`)).body.status, 'cancelled');
  faults.clear();
  await runJobs();
  assert.equal(trade.status, 'TRADE_CLOSED');
});

test('an order paid both ways keeps the bank transfer', async () => {
  const path = await newOrder();
  const trade = payLink(await paymentLink(path));
  await staff('POST', `${path.replace('/api', '/api/staff')}/bank-transfer`, { reference: 'BANK-1' });
  await runJobs();
  assert.equal(refundedAmount(trade), '19.90');
  assert.deepEqual(await booksOf(path), PAID);
});

test('expiry waits out an outage, then keeps paid orders and cancels the rest', async () => {
  const [paidPath, unpaidPath] = await Promise.all([newOrder(), newOrder()]);
  payLink(await paymentLink(paidPath));
  const unpaidTrade = openLink(await paymentLink(unpaidPath));
  moveClockTo(31);
  assert.equal((await mei('POST', `${unpaidPath}/alipay`)).status, 409);
  faults.set('query', 'ACQ.SYSTEM_ERROR');
  await runJobs();
  faults.clear();
  await runJobs();
  assert.deepEqual(await booksOf(paidPath), PAID);
  assert.deepEqual(await booksOf(unpaidPath), CANCELLED);
  assert.equal(unpaidTrade.status, 'TRADE_CLOSED');
});
