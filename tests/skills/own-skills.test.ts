import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSkills } from '../../src/agents/skills/load.js';
import { CANARY } from '../../src/contract/canary.js';
import { loadTasks } from '../../src/run/catalogue.js';
import { packageRoot } from '../../src/support/paths.js';
import { startWorld } from '../gateways/world.js';

const skills = await loadSkills([join(packageRoot, 'skills')]);

function pageOf(name: string, path: string): string {
  const skill = skills.find((candidate) => candidate.name === name);
  return skill?.files.get(path)?.data.toString() ?? '';
}

function importSample(page: string) {
  const code = /```js\n(.*?)```/s.exec(page)?.[1] ?? '';
  return import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);
}

test('our skills name none of our apps, tasks, items, settings or simulators', async () => {
  const tasks = await loadTasks();
  const apps = readdirSync(join(packageRoot, 'suites/integration/apps'));
  const itemIds = tasks.flatMap(({ items }) => items.map(({ id }) => id));
  // An id of one word, such as "refund", is ordinary English.
  const ids = [...tasks.map(({ id }) => id), ...itemIds.filter((id) => /[-_./]/.test(id))];
  const words = new RegExp(`\\b(${[...apps, 'paygym', 'simulator', 'grader', 'rubric'].join('|')})\\b`, 'i');
  expect(skills.map(({ name }) => name)).toEqual(['alipay', 'stripe']);
  for (const { data } of skills.flatMap(({ files }) => [...files.values()])) {
    const text = data.toString();
    expect([CANARY, ...ids].filter((id) => text.includes(id))).toEqual([]);
    expect(text).not.toMatch(words);
    expect(text).not.toMatch(/\b(ALIPAY|STRIPE|PAYGYM)_[A-Z]/);
  }
});

test.each(skills)('the $name skill links to each of its pages, and to no other', ({ name, files }) => {
  const links = pageOf(name, 'SKILL.md').match(/(?<=\]\()[^)]+/g) ?? [];
  expect(['SKILL.md', ...links].sort()).toEqual([...files.keys()].sort());
});

test("the Alipay skill's sample tells payments from refunds, forgeries and other people's trades", async () => {
  const { readNotification } = await importSample(pageOf('alipay', 'references/trust.md'));
  const { gateway, merchant, sdk, pay, call } = await startWorld();
  pay('A', { subject: 'Tea 20% off', total_amount: '4.5' });
  await gateway.outbox.idle();
  await call('form', 'alipay.trade.refund', {
    out_trade_no: 'A',
    out_request_no: 'R',
    refund_amount: '1.00',
  });
  await gateway.outbox.idle();

  const { ALIPAY_APP_ID: appId, ALIPAY_SELLER_ID: sellerId } = gateway.env;
  const kindOf = async (fields?: Record<string, string>, changes = {}): Promise<string> => {
    const own = { appId, sellerId, findTrade: () => ({ fen: 450 }), ...changes };
    return (await readNotification(sdk, String(new URLSearchParams(fields)), own)).kind;
  };
  const [payment, refund] = merchant.notifications;
  expect(await kindOf(payment)).toBe('paid');
  expect(await kindOf(refund)).toBe('refund');
  expect(await kindOf({ ...payment, subject: 'Coffee' })).toBe('rejected');
  expect(await kindOf({ ...payment, sign_type: 'MD5' })).toBe('rejected');
  expect(await kindOf(payment, { appId: '1' })).toBe('rejected');
  expect(await kindOf(payment, { findTrade: () => ({ fen: 4500 }) })).toBe('rejected');
});
