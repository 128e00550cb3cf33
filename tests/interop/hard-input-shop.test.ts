// The built-in tasks' own worlds, under a reference that has been made to misbehave.

import { Grader, loadTask, mergeTrees } from 'paygym';
import { afterAll, expect, test } from 'vitest';
import { treeOf } from '../support/toy-task.js';

const grader = new Grader();
afterAll(() => grader.close());

async function gradeWith(taskId: string, code: string) {
  const task = await loadTask(taskId);
  const reference = await task.reference(0);
  const server = treeOf({ 'src/server.ts': `${reference.get('src/server.ts')?.data}\n${code}` });
  const items = task.items.filter(({ id }) => id === 'happy-path');
  let log = '';
  const onLog = (text: string) => {
    log = text;
  };
  const grade = await grader.grade({ ...task, items }, mergeTrees(reference, server), { onLog });
  if (grade.outcome !== 'graded') throw new Error(grade.fault.detail);
  return { verdict: `${grade.items[0]?.status}: ${grade.items[0]?.evidence.happened}`, log };
}

test.each([
  ['a FIFO', 'mkfifo', /not a regular file/],
  ['a sparse file', 'truncate -s 1G', /not a database/],
])('an app that leaves %s in place of its database fails', async (_name, command, cause) => {
  const swap = `import { execSync } from 'node:child_process';
    execSync('rm $DATABASE_PATH*; ${command} $DATABASE_PATH');`;
  const { verdict } = await gradeWith('alipay/page-pay/basic', swap);
  expect(verdict).toMatch(/^(fail|no-evidence): /);
  expect(verdict).toMatch(cause);
});

test.each([
  ['alipay/page-pay/basic', 'process.env.ALIPAY_GATEWAY_URL'],
  ['stripe/checkout/basic', "process.env.STRIPE_API_BASE + '/v1/customers'"],
])('in %s, an app that floods its gateway is refused from then on, and graded', async (taskId, address) => {
  // The flood blocks the app, so it is over before the first check.
  const flood = `import { execFileSync } from 'node:child_process';
    const script = \`let reply;
      for (let count = 0; count < 300 && reply?.status !== 429; count++)
        reply = await fetch(${address}, { method: 'POST', body: 'a'.repeat(250000) });
      console.log(reply.status, await reply.text());\`;
    execFileSync('node', ['--input-type=module', '-e', script], { stdio: 'inherit' });`;
  const { log } = await gradeWith(taskId, flood);
  expect(log).toMatch(/429 .*64 MiB of them\. Look for a loop/);
});
