import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { BrowserContext } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startAlipayGateway } from '../../src/gateways/index.js';
import { ItemTimeline } from '../../src/grade/item-timeline.js';
import { Grader, loadTask } from '../../src/index.js';
import { AlipayDriver } from '../../suites/integration/drivers/alipay-driver.js';
import { describeAnswer } from '../../suites/integration/world/app-wording.js';
import { Recorder } from '../../suites/integration/world/recorder.js';

const grader = new Grader();
afterAll(() => grader.close());

test('each miss in a shared world tells the story of its own order, in order', async () => {
  const task = await loadTask('alipay/page-pay/advanced');
  const items = task.items.filter(({ id }) => ['notify-wrong-amount', 'notify-replay'].includes(id));
  const grade = await grader.grade({ ...task, items }, await task.starter(0));
  if (grade.outcome !== 'graded') throw new Error(grade.fault.detail);
  const storyOf = (itemId: string): string =>
    (grade.items.find(({ id }) => id === itemId)?.timeline ?? [])
      .map(({ from, to, text }) => `${from}>${to} ${text}`)
      .join('\n');

  const replay = storyOf('notify-replay');
  expect(replay).toMatch(
    /^buyer>app Places an order.*buyer>app Asks to pay.*buyer>gateway Pays ¥.*gateway>app Sends Alipay's genuine.*, again.*staff>app Hands/s,
  );
  expect(replay.match(/Places an order|Pays ¥/g)).toHaveLength(2);
  expect(replay).not.toContain('signed by Alipay for');

  const forged = storyOf('notify-wrong-amount');
  expect(forged).toContain('gateway>app Sends a TRADE_SUCCESS notification signed by Alipay for ¥');
  // The honest order that it waits for is nobody's own.
  expect(forged).not.toContain('genuine');
});

function textsOf(timeline: ItemTimeline): string[] {
  const events = timeline.eventsUntil(performance.now(), (error) => expect.unreachable(String(error)));
  return events.map(({ text }) => text);
}

test("a browser's request comes before the call that it caused, however late the browser tells of it", async () => {
  const timeline = new ItemTimeline();
  const recorder = new Recorder({ current: () => timeline });
  const profile = new EventEmitter();
  recorder.watchBrowser(profile as unknown as BrowserContext, 'http://app');

  await delay(20);
  const startTime = Date.now();
  await delay(20);
  recorder.note({ tell: () => ({ from: 'app', to: 'gateway', text: 'Calls' }) });
  const request = {
    url: () => 'http://app/pay',
    method: () => 'POST',
    resourceType: () => 'fetch',
    timing: () => ({ startTime }),
  };
  profile.emit('request', request);
  profile.emit('response', { request: () => request, status: () => 200 });

  expect(textsOf(timeline)).toEqual(['In the browser: POST /pay', 'Calls', 'Answers HTTP 200']);
});

test('an app that floods its gateway ends the timeline, and is kept in memory no further', async () => {
  const gateway = await startAlipayGateway();
  onTestFinished(() => gateway.close());
  const timeline = new ItemTimeline();
  const recorder = new Recorder({ current: () => timeline });
  new AlipayDriver(gateway).narrate((note) => recorder.note(note));

  const send = async (method: string): Promise<void> => {
    const content = JSON.stringify({ out_trade_no: 'order-1', body: 'x'.repeat(250_000) });
    const body = new URLSearchParams({ method, biz_content: content });
    await (await fetch(gateway.env.ALIPAY_GATEWAY_URL, { method: 'POST', body })).arrayBuffer();
  };
  for (let sent = 0; sent < 140; sent++) await send('alipay.trade.query');
  await send('alipay.trade.close');

  const texts = textsOf(timeline);
  expect(texts[0]).toContain('alipay.trade.query');
  expect(texts.at(-1)).toContain('too much to record');
  expect(texts.join()).not.toContain('alipay.trade.close');
});

test.each([
  [
    200,
    `{"url":"https://pay.example/?sign=${'aB3%2F'.repeat(60)}","status":"open"}`,
    'HTTP 200, status "open"',
  ],
  [500, `bad sign ${'aB3/'.repeat(80)}==`, 'HTTP 500 bad sign […]'],
  [500, 'cannot read -----BEGIN PRIVATE KEY-----\nMIIE', 'HTTP 500 cannot read [key]'],
  [400, 'no '.repeat(999), `HTTP 400 ${'no '.repeat(33)}n…`],
])('an answer is shown short, and without keys or signatures (%#)', (status, text, shown) => {
  expect(describeAnswer({ status, text })).toBe(shown);
});
