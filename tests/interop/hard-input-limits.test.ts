// Past each limit of docs/limits.md, the built command refuses with the cause and the fix, in a small heap.
import { once } from 'node:events';
import { mkdir, readFile, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles, writePack } from '../packs/fixture.js';
import { onlyAttempt, paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { startScriptedModel } from '../support/scripted-model.js';

const env = { NODE_OPTIONS: '--max-old-space-size=160' };
const MIB = 1024 * 1024;
const nested = (depth: number) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
const many = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index));

async function expectRefusal(args: string[], cwd: string, message: RegExp): Promise<void> {
  const { exitCode, stderr } = await paygym(args, { cwd, env });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(exitCode).toBe(2);
}

/** Seven levels of 14 references stand for 100 million values. */
const BOMB = many(7, (level) => `&n${level + 1} [${many(14, () => `*n${level}`)}]`);
const CHECK = 'provider: alipay\nstart: exit\norder:\n  post: /orders\n  json: ';
const RUN = ['run', '--dry-run'];
const RUBRIC = 'tasks/dose/rubric';

test.each([
  ['a config', RUN, 'paygym.yaml', '#'.repeat(20 * MIB), /paygym.yaml is over the limit of 64 KiB\. Check/],
  [
    'nested YAML',
    ['check'],
    'paygym.check.yaml',
    `${CHECK}${nested(30_000)}`,
    /line 5: .*nested too deeply\. Check/,
  ],
  [
    'unclosed YAML',
    ['check'],
    'paygym.check.yaml',
    '['.repeat(256 * 1024),
    /line 1: .*nested too deeply\. Check/,
  ],
  [
    'references',
    RUN,
    'paygym.yaml',
    `tasks: [&a api${', *a'.repeat(10_000)}]`,
    /100 references.*Write the values out/,
  ],
  [
    'repeats',
    ['check'],
    'paygym.check.yaml',
    `${CHECK}[&n0 a, ${BOMB}]`,
    /line 5: .* 1024 KiB .*Refer to smaller parts/,
  ],
  [
    "a check's config",
    ['check'],
    'paygym.check.yaml',
    '#'.repeat(20 * MIB),
    /over the limit of 256 KiB\. Check/,
  ],
  [
    "a check's JSON",
    ['check'],
    'paygym.check.yaml',
    `${CHECK}${nested(12)}`,
    /line 5: .*Keep it to 8 levels/,
  ],
])('%s past the limit is refused', async (_name, args, file, content, message) => {
  const cwd = await scratchFolder();
  await writeFile(join(cwd, file), content);
  await expectRefusal(args, cwd, message);
});

test.each([
  ['size', 'csv', `text\n${'Words.\n'.repeat(MIB)}`, /over the limit of 1024 KiB\. Check/],
  ['rows', 'csv', `text\n${'A b.\n'.repeat(200_000)}`, /row 5001: The limit is 5000 rows\. Check/],
  [
    'entries',
    'yaml',
    `requirements:\n${many(5000, (index) => `- Rule ${index}.\n`).join('')}`,
    /500 entries\. Split/,
  ],
  ['tokens', 'yaml', `[${'a,'.repeat(500_000)}]`, /100000 YAML tokens\. Check/],
  ['nesting', 'yaml', '['.repeat(MIB), /nested too deeply\. Check/],
])('a rubric past the limit on its %s is refused', async (_name, extension, content, message) => {
  const pack = await writePack({ [`${RUBRIC}.yaml`]: undefined, [`${RUBRIC}.${extension}`]: content });
  await expectRefusal(['list', '--pack', pack], await scratchFolder(), message);
});

test('a workspace with too many bytes or files is refused, and too deep a path is left out', async () => {
  const cwd = await scratchFolder();
  const grade = (folder: string) => ['grade', 'checkout/classic', folder];
  await writeFiles(cwd, { 'sparse/huge': '', [`deep/${'folder/'.repeat(200)}file`]: '' });
  await truncate(join(cwd, 'sparse/huge'), 100_000 * MIB);
  await expectRefusal(grade('sparse'), cwd, /sparse is too large to grade: .* 64 MiB\. Move out/);

  await mkdir(join(cwd, 'crowded'));
  for (const name of many(10_001, String)) await writeFile(join(cwd, 'crowded', name), '');
  await expectRefusal(grade('crowded'), cwd, /more than 10000 files and folders\. Move out/);

  await writeFile(join(cwd, 'deep/submission.json'), nested(10 * MIB));
  const { stdout, stderr } = await paygym([...grade('deep'), '--json'], { cwd, env });
  expect(stderr).toMatch(/Left out: folder\/.*too long a path/);
  expect(JSON.parse(stdout)).toMatchObject({ outcome: 'graded', score: 0 });
  expect(stdout).toContain('submission.json is over the limit of 1024 KiB. Keep only');
});

async function startGateway(provider: string) {
  const gateway = paygym(['gateway', provider, '--port', '0', '--json'], { env });
  onTestFinished(() => void gateway.kill());
  const [line] = await once(createInterface({ input: gateway.stdout }), 'line');
  const { url, controlUrl, env: settings } = JSON.parse(line);
  async function post(address: string, body: string, type = 'x-www-form-urlencoded'): Promise<string> {
    const headers = {
      authorization: `Bearer ${settings.STRIPE_API_KEY}`,
      'content-type': `application/${type}`,
    };
    const reply = await fetch(address, { method: 'POST', headers, body });
    return `${reply.status} ${await reply.text()}`;
  }
  return { origin: new URL(url).origin, controlUrl, post };
}

test.each([
  ['alipay', '/gateway.do'],
  ['stripe', '/v1/customers'],
])('the %s simulator and its control port refuse what is too large, and go on', async (provider, path) => {
  const { origin, controlUrl, post } = await startGateway(provider);
  const huge = 'a'.repeat(30 * MIB);
  expect(await post(origin + path, huge)).toMatch(/^413 .*limit of 256 KiB\. Send less/s);
  expect(await post(`${origin}${path}?${'a'.repeat(65 * 1024)}`, '')).toMatch(/^431 /);
  expect(await post(`${controlUrl}/faults`, huge, 'json')).toMatch(/^413 .*limit of 256 KiB\. Send less/);
  const deepRule = `{"fault":{"kind":"mismatched-reply","fields":{"a":${nested(100_000)}}}}`;
  expect(await post(`${controlUrl}/faults`, deepRule, 'json')).toMatch(/^400 .*nested more than 200 deep/);
  if (provider === 'stripe') {
    expect(await post(origin + path, 'a&'.repeat(100_000))).toMatch(/^400 .*5000 parameters\. Send fewer/s);
    expect(await post(origin + path, `a${'[a]'.repeat(80_000)}`)).toMatch(/^400 .*10 levels\. Check/s);
  } else {
    const deepCall = `method=alipay.trade.query&biz_content={"a":${nested(100_000)}}`;
    expect(await post(origin + path, deepCall)).toMatch(/^200 .*isv\.missing-app-id/);
  }
  expect(await post(origin + path, '')).toMatch(/^200 /);
});

const PROXY_CALLS = `
const { OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;
const first = JSON.stringify({ messages: [{ role: "user", content: "Hello." }] });
const messages = Array(20001).fill({ role: "user", content: "a" });
for (const body of [first, " ".repeat(40e6), "[".repeat(1e5) + "]".repeat(1e5), JSON.stringify({ messages })]) {
  const headers = { authorization: "Bearer " + OPENAI_API_KEY };
  const reply = await fetch(OPENAI_BASE_URL + "/chat/completions", { method: "POST", headers, body });
  console.log(reply.status, JSON.stringify(await reply.text()));
}`;

test('the model proxy refuses what is too large, and the attempt is graded', async () => {
  const cwd = await scratchFolder();
  const model = await startScriptedModel([{ text: 'Hello.' }]);
  onTestFinished(() => model.close());
  const command = `node --input-type=module -e '${PROXY_CALLS}' > replies.txt`;
  const solver = [
    '--agent-command',
    command,
    '-m',
    'compatible/any',
    '--base-url',
    model.baseUrl('compatible'),
  ];
  const { stderr } = await paygym(['run', '--pack', await writePack(), ...solver, '--out', 'out'], {
    cwd,
    env,
  });
  const attempt = await onlyAttempt(join(cwd, 'out'));
  expect(await readJson(attempt, 'result.json'), stderr).toMatchObject({ outcome: 'graded' });
  expect((await readFile(join(attempt, 'snapshot/replies.txt'), 'utf8')).trim().split('\n')).toEqual([
    expect.stringMatching(/^200 /),
    expect.stringMatching(/^413 .*32 MiB\. Send a shorter/),
    expect.stringMatching(/^400 .*nested at most 200 deep/),
    expect.stringMatching(/^413 .*20000 parts\. Shorten/),
  ]);
});
