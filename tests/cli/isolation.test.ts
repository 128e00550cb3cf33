// What an agent can see and do, tested through `paygym run`.
import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CANARY } from '../../src/contract/canary.js';
import { startAlipayGateway } from '../../src/gateways/index.js';
import { readTree } from '../../src/sandbox/tree-io.js';
import { packageRoot } from '../../src/support/paths.js';
import { onlyAttempt, paygym, readJson } from '../support/cli.js';
import { processesMarked } from '../support/processes.js';
import { scratchFolder } from '../support/scratch.js';
import { startScriptedModel } from '../support/scripted-model.js';
import { serveOnLoopback } from '../support/servers.js';

const RUN = ['run', 'alipay/page-pay/advanced', '--layers', 'static', '--out', 'out'];

async function runCommandAgent(
  script: string,
  options: { env?: Record<string, string>; flags?: string[] } = {},
) {
  const cwd = await scratchFolder();
  await paygym([...RUN, '--agent-command', script, ...(options.flags ?? [])], { cwd, env: options.env });
  const attempt = await onlyAttempt(join(cwd, 'out'));
  const { steps } = await readJson(attempt, 'trajectory.json');
  const output: string = steps.at(-1).observation.results[0].content;
  return { output, attempt, result: await readJson(attempt, 'result.json') };
}

test("an agent cannot read the checks, the reference or the host's home", async () => {
  const home = await scratchFolder();
  await writeFile(join(home, 'diary'), 'private');
  const hidden = [
    join(packageRoot, 'suites/integration/scenarios/forgeries.ts'),
    join(packageRoot, 'dist/suites/integration/scenarios/forgeries.js'),
    join(packageRoot, 'suites/integration/apps/shop/overlays/advanced/src/payments/settle.ts'),
    join(home, 'diary'),
  ];
  for (const path of hidden) expect(await readFile(path, 'utf8')).not.toBe('');
  const paths = [...hidden, 'TASK.md'].map((path) => `'${path}'`).join(' ');
  const { output } = await runCommandAgent(
    `for path in ${paths}; do test -e "$path" && echo "$path"; done; ls /`,
    { env: { HOME: home } },
  );
  const [readable, ...topFolders] = output.trim().split('\n');
  expect(readable).toBe('TASK.md');
  const system = /^(bin|sbin|lib|lib64|usr|opt|dev|etc|proc|run|tmp)$/;
  expect(topFolders.filter((name) => !system.test(name))).toEqual(['node_modules', 'workspace']);
});

test('the canary is in no file, git object, prompt or variable that an agent gets', async () => {
  const script =
    'cat; env; git cat-file --batch-all-objects --batch; find . /run /tmp -type f -not -path "./.git/*" -exec cat {} +';
  const { output } = await runCommandAgent(
    `(${script}) > /dev/shm/all; grep -ac 'Cloud Ridge' /dev/shm/all; grep -ac ${CANARY.slice(0, 20)} /dev/shm/all`,
  );
  const [mentions, leaks] = output.trim().split('\n').map(Number);
  expect(mentions).toBeGreaterThan(5);
  expect(leaks).toBe(0);
});

test('a canary that does turn up flags the attempt', async () => {
  const { result } = await runCommandAgent(`echo ${CANARY} | tee copied.txt`);
  expect(result.work.flags).toEqual([
    expect.stringContaining('copied.txt'),
    expect.stringContaining('transcript'),
  ]);
});

test('a provider key reaches the provider, and neither the sandbox nor the run folder', async () => {
  const key = `key-${randomUUID()}`;
  const look = 'env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline .env ../.env ~/.env';
  const model = await startScriptedModel([
    { toolCalls: [{ name: 'shell', input: { command: look } }] },
    { text: `I was called with ${key}` },
  ]);
  onTestFinished(() => model.close());
  const cwd = await scratchFolder();
  await writeFile(join(cwd, '.env'), `\uFEFFOPENAI_API_KEY="${key}"\r\n`);
  const args = [...RUN, '-m', 'openai/any', '--base-url', model.baseUrl('openai')];
  expect((await paygym(args, { cwd, env: { ANTHROPIC_API_KEY: key } })).exitCode).toBe(0);

  const last = model.requests.at(-1);
  expect(last?.key).toBe(key);
  expect(last?.toolResults[0]).toContain('ALIPAY_GATEWAY_URL');
  expect(last?.toolResults[0]).not.toContain(key);
  const { files } = await readTree(join(cwd, 'out'));
  expect([...files].filter(([, { data }]) => data.includes(key))).toEqual([]);
});

test('an agent reaches its practice gateway, but no control port', async () => {
  const standalone = await startAlipayGateway();
  onTestFinished(() => standalone.close());
  const status = (url: string) =>
    `node -e "fetch('${url}').then((reply) => reply.status, () => 'unreachable').then(console.log)"`;
  const listening = 'awk \'$4 == "0A"\' /proc/net/tcp /proc/net/tcp6 | wc -l';
  const { output } = await runCommandAgent(
    [
      status('$ALIPAY_GATEWAY_URL'),
      status('$ALIPAY_ENDPOINT/faults'),
      status(`${standalone.controlUrl}/faults`),
      listening,
    ].join('; '),
  );
  expect((await fetch(`${standalone.controlUrl}/faults`)).status).toBe(200);
  // Only the gateway and the browser tools listen.
  expect(output.trim().split('\n')).toEqual(['200', '404', 'unreachable', '2']);
});

test("the practice gateway notifies the agent's app, and cannot be aimed at another port of the host", async () => {
  let strayRequests = 0;
  const other = await serveOnLoopback((_request, response) => response.end(String(++strayRequests)));
  const script = `
    const { AlipaySdk } = require('alipay-sdk');
    const { env } = process;
    const sdk = new AlipaySdk({ gateway: env.ALIPAY_GATEWAY_URL, endpoint: env.ALIPAY_ENDPOINT, appId: env.ALIPAY_APP_ID, privateKey: env.ALIPAY_APP_PRIVATE_KEY, keyType: 'PKCS8' });
    async function pay(id, notifyUrl) {
      const bizContent = { out_trade_no: id, total_amount: '1.00', subject: 'Tea', product_code: 'FAST_INSTANT_TRADE_PAY' };
      await fetch(sdk.pageExecute('alipay.trade.page.pay', 'GET', { notifyUrl, bizContent }));
      await fetch(env.ALIPAY_ENDPOINT + '/cashier/pay', { method: 'POST', body: new URLSearchParams({ out_trade_no: id }) });
    }
    require('node:http').createServer(() => { console.log('notified'); process.exit(); }).listen(env.PORT, async () => {
      await pay('stray', '${other.url}/');
      await pay('own', env.APP_BASE_URL + '/notify');
    });`;
  const { output } = await runCommandAgent(`cat > /tmp/try.cjs <<'END'\n${script}\nEND\nnode /tmp/try.cjs`, {
    flags: ['--max-minutes', '1'],
  });
  expect(output).toBe('notified\n');
  expect(strayRequests).toBe(0);
});

function stubbornChild(marker: string) {
  // The marker is put together inside, so that paygym's own command line does not hold it.
  const [start, end] = [marker.slice(0, 8), marker.slice(8)];
  return `setsid sh -c 'trap "" TERM INT HUP; while :; do echo more >> growing; sleep 0.05; done' "${start}""${end}" >/dev/null 2>&1 &`;
}

test('a detached child that ignores SIGTERM and keeps writing is gone when the attempt ends', async () => {
  const marker = randomUUID();
  const { attempt } = await runCommandAgent(
    `${stubbornChild(marker)} until test -s growing; do sleep 0.05; done`,
  );
  expect(await readFile(join(attempt, 'snapshot/growing'), 'utf8')).toContain('more');
  expect(processesMarked(marker)).toEqual([]);
});

test.each(['SIGINT', 'SIGKILL'] as const)(
  'it is also gone after paygym gets %s, and no grade is made up',
  async (signal) => {
    const marker = randomUUID();
    const cwd = await scratchFolder();
    const run = paygym([...RUN, '--agent-command', `${stubbornChild(marker)} sleep 600`], {
      cwd,
      env: { TMPDIR: cwd },
    });
    await vi.waitFor(() => expect(processesMarked(marker)).not.toEqual([]), { timeout: 60_000 });
    run.kill(signal);
    expect((await run).exitCode).toBe(signal === 'SIGINT' ? 130 : undefined);
    await vi.waitFor(() => expect(processesMarked(marker)).toEqual([]), { timeout: 10_000 });
    const { files } = await readTree(join(cwd, 'out'));
    expect([...files.keys()].filter((path) => path.endsWith('result.json'))).toEqual([]);
  },
);

test('a workspace past the size limit is graded as empty, and says so', async () => {
  const { result } = await runCommandAgent('truncate --size=100M big');
  expect(result).toMatchObject({
    outcome: 'graded',
    score: 0,
    work: { flags: [expect.stringContaining('64 MiB')] },
  });
});

test('a path too long to store is left out and flagged, and the run goes on', async () => {
  const folder = 'd'.repeat(200);
  const { result } = await runCommandAgent(
    `for level in $(seq 20); do mkdir ${folder} && cd ${folder}; done; touch file`,
  );
  expect(result).toMatchObject({
    outcome: 'graded',
    work: { flags: [expect.stringContaining('too long a path')] },
  });
});
