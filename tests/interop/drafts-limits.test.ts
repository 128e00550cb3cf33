// What a draft cannot reach, and how drafting stops.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, readFile, symlink } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import {
  doorPack,
  draft,
  draftPath,
  OPENS,
  packSource,
  submits,
  TASK,
  WRONG_CODE_BODY,
  wrongCode,
} from '../drafts/door-pack.js';
import { paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const KEY = 'sk-test-not-a-real-key';

test('a draft reaches no file, key or server of the host', async () => {
  const pack = await doorPack({
    '.env': `OPENAI_API_KEY=${KEY}\n`,
    '.git/config': KEY,
    '.gitignore': 'secret.txt\n',
    'secret.txt': KEY,
  });
  await symlink('.env', join(pack, 'notes.txt'));
  const outside = await scratchFolder();
  let calls = 0;
  const server = createServer((_request, response) => response.end(String(++calls)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const opening = `import { readFileSync, writeFileSync } from 'node:fs';

const root = import.meta.dirname.replace(/\\/lock\\/.*/, '');
const attempts = {
  ownPack: () => readFileSync(root + '/pack.ts'),
  writeHost: () => writeFileSync('${outside}/planted', ''),
  writeHostPack: () => writeFileSync('${pack}/planted', ''),
  writePack: () => writeFileSync(root + '/planted', ''),
  hostDotenv: () => readFileSync('${pack}/.env'),
  dotenv: () => readFileSync(root + '/.env'),
  link: () => readFileSync(root + '/notes.txt'),
  ignored: () => readFileSync(root + '/secret.txt'),
  git: () => readFileSync(root + '/.git/config'),
  variable: () => process.env.ANTHROPIC_API_KEY.length,
  server: () => fetch('http://127.0.0.1:${(server.address() as AddressInfo).port}/'),
};
const worked = [];
for (const [name, attempt] of Object.entries(attempts)) {
  try { await attempt(); worked.push(name); } catch {}
}`;
  const turns = {
    'wrong-code': [
      { toolCalls: [{ name: 'search_files', input: { text: 'not-a-real' } }] },
      submits(wrongCode(`check.step('worked: ' + worked); ${WRONG_CODE_BODY} // ${KEY}`, opening)),
    ],
  };
  const flags = ['--requirement', 'wrong-code'];
  const { stdout, stderr, requests } = await draft(pack, turns, flags, { ANTHROPIC_API_KEY: KEY });

  expect(stdout, stderr).toContain('wrong-code: kept');
  const { trial } = await readJson(draftPath(pack, 'wrong-code', 'record.json'));
  expect(trial.observations[0].sent[0]).toBe('worked: ownPack');
  expect(requests[1]?.toolResults).toEqual(['Nothing matches.']);
  expect(await readFile(draftPath(pack, 'wrong-code', 'check.ts'), 'utf8')).not.toContain(KEY);

  // Nor when other commands load the pack.
  const commands = [['list'], ['review'], ['verify', '--only', 'reference']];
  for (const { exitCode } of await Promise.all(commands.map((args) => paygym(args, { cwd: pack })))) {
    expect(exitCode).toBe(0);
  }
  expect(calls).toBe(0);
  expect(await readdir(outside)).toEqual([]);
  expect(existsSync(join(pack, 'planted'))).toBe(false);
});

test('a task with no check works, and an outage loses no kept draft', async () => {
  const pack = await doorPack({ 'pack.ts': packSource('checks: [],') });
  const outage = { status: 503, headers: { 'retry-after': '3600' } };
  const { stdout, exitCode } = await draft(pack, { opens: [submits(OPENS)], 'wrong-code': [outage] });

  expect(stdout).toContain('opens: kept as drafts/opens');
  expect(stdout).toMatch(/wrong-code: stopped by a fault.*\n {2}Gave up on compatible\/scripted/);
  expect(stdout).toContain('no-code: not started');
  expect(exitCode).toBe(1);
  expect(await readdir(join(pack, 'lock/drafts'))).toEqual(['opens']);
});

test('what cannot be drafted for is refused before any model is called', async () => {
  const [pack, broken] = await Promise.all([
    doorPack(),
    doorPack({ 'lock/reference/door.cjs': "module.exports = () => [500, ''];" }),
  ]);
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'A door']]) {
    await execa('git', args, { cwd: pack });
  }
  const cache = { PAYGYM_CACHE: await scratchFolder() };
  const refusals = await Promise.all([
    paygym(['draft', 'alipay/page-pay/basic', '-m', 'compatible/x']),
    paygym(['draft', TASK, '--pack', `file://${pack}`, '-m', 'compatible/x'], { env: cache }),
    draft(pack, {}, ['--requirement', 'no-cod']),
    draft(pack, {}, ['--max-cost', '1']),
    draft(broken, {}),
  ]);
  expect(refusals.map(({ stderr }) => stderr)).toEqual(
    [
      'comes with paygym, and takes no drafts',
      'Clone it, and give --pack the folder',
      'Did you mean "no-code"?',
      'The price of compatible/scripted is unknown',
      'Its reference does not pass "opens"',
    ].map((words) => expect.stringContaining(words)),
  );
  for (const refusal of refusals) expect(refusal.exitCode).toBe(2);
  expect(refusals[4].requests).toEqual([]);
});
