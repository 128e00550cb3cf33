import { afterAll, expect, test } from 'vitest';
import { Grader, loadTask } from '../../src/index.js';
import { describeAnswer } from '../../suites/integration/world/app-wording.js';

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
