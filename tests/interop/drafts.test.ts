// Trials that need more than a plain app, or that take their time.
import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import {
  checkOf,
  doorPack,
  draft,
  draftPath,
  packSource,
  SERVER,
  submission,
  submits,
  WRONG_CODE_BODY,
  writeFiles,
  wrongCode,
} from '../drafts/door-pack.js';
import { readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const FLAGS = ['--requirement', 'wrong-code', '--json'];

test('a draft that drives Chromium is tried in the sandbox', async () => {
  const pack = await doorPack({
    'pack.ts': packSource(
      'checks: [], startWorld: async (host) => ({ ...(await startApp(host, { command: "node server.cjs" })), host }),',
    ),
  });
  const check = checkOf(`const { app, host } = await check.world();
  const page = await (await host.openBrowser([app.port])).newPage();
  await page.goto(app.client.origin + '/open?code=guess');
  const shown = await page.innerText('body');
  check.expect(shown === 'shut', { expected: 'shut', happened: shown });`);
  const { stdout, stderr } = await draft(
    pack,
    { 'wrong-code': [submits({ ...wrongCode(), check, layer: 'e2e' })] },
    FLAGS,
  );

  expect(JSON.parse(stdout).requirements, stderr).toMatchObject([{ outcome: 'kept' }]);
  const { trial } = await readJson(draftPath(pack, 'wrong-code', 'record.json'));
  expect(trial.observations.slice(0, 2)).toMatchObject([{ happened: 'shut' }, { happened: 'open' }]);
});

test('a task whose starter is a git repository, with an install step, takes drafts', async () => {
  const repository = await scratchFolder();
  await writeFiles(repository, {
    'host.cjs': `require('./vendor/hinge.cjs');\n${SERVER}`,
    'hinge.txt': 'exports.isOiled = true;\n',
  });
  const git = (...args: string[]) =>
    execa('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { cwd: repository });
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'A door']]) await git(...args);
  const project = {
    repository,
    commit: (await git('rev-parse', 'HEAD')).stdout,
    install: {
      command: 'mkdir vendor && cp hinge.txt vendor/hinge.cjs',
      files: ['hinge.txt'],
      produces: ['vendor'],
    },
  };
  const settings = `checks: [], ...hostProject({ folder, ...${JSON.stringify(project)} }),`;
  const pack = await doorPack({ 'pack.ts': packSource(settings).replace('server.cjs', 'host.cjs') });
  const env = { PAYGYM_CACHE: await scratchFolder() };
  const { stdout, stderr } = await draft(pack, { 'wrong-code': [submits(wrongCode())] }, FLAGS, env);

  expect(stdout, stderr).toContain('"outcome": "kept"');
});

test("a pack's own packages, and its imports from outside its folder, reach the sandbox", async () => {
  const project = await scratchFolder();
  const pack = join(project, 'packs/door');
  await cp(
    await doorPack({ 'pack.ts': `import 'hinge';\nimport '../../shared.ts';\n${packSource()}` }),
    pack,
    { recursive: true },
  );
  await writeFiles(project, {
    'node_modules/hinge/index.js': '',
    'shared.ts': 'export const isShared = true;',
  });
  const { stdout, stderr } = await draft(pack, { 'wrong-code': [submits(wrongCode())] }, FLAGS);

  expect(stdout, stderr).toContain('"outcome": "kept"');
});

test('a draft that hangs, or ends the trial, is rejected', async () => {
  const bodies = ['for (;;) {}', 'await new Promise(() => {});', 'process.exit(0);'];
  const turns = { 'wrong-code': bodies.map((body) => submits(wrongCode(body))) };
  const { stdout } = await draft(await doorPack(), turns, [...FLAGS, '--trial-seconds', '10']);

  expect(JSON.parse(stdout).requirements[0].rejections).toMatchObject([
    { kind: 'hangs' },
    { kind: 'hangs' },
    { kind: 'throws' },
  ]);
});

test('each kind of bad draft is rejected with its reason, and the tries are bounded', async () => {
  const pack = await doorPack({ 'lock/docs/errors.md': '`wrong-code`: a wrong code is refused with 403.' });
  const good = wrongCode();
  const withEdit = (find: string, replace: string) => submission(good.check, find, replace);
  const bad = [
    ['does-not-compile', wrongCode('const = ;')],
    ['does-not-compile', { ...good, check: 'export const check = 1;' }],
    ['mutant-does-not-apply', withEdit('no such text', '')],
    ['throws', wrongCode("throw new Error('oops');")],
    [
      'reads-the-source',
      wrongCode(
        "check.expect(check.files.get('door.cjs').data.includes('sesame'), { expected: 'x', happened: 'y' });",
      ),
    ],
    [
      'no-evidence-on-the-mutant',
      wrongCode(`await check.given('it refuses', async () => { ${WRONG_CODE_BODY} }); ${WRONG_CODE_BODY}`),
    ],
    ['mutant-breaks-too-much', withEdit("path !== '/open'", 'true')],
    ['mutant-breaks-too-much', withEdit("return [403, 'shut']", 'process.exit(1)')],
    [
      'passes-on-the-starter',
      wrongCode(`const { app } = await check.world();
  const { status } = await app.client.request('GET', '/open?code=guess');
  check.expect(status !== 200, { expected: 'a shut door', happened: 'status ' + status });`),
    ],
    [
      'cannot-fail',
      wrongCode(
        `if (++runs === 6) return check.expect(true, { expected: 'x', happened: 'y' }); ${WRONG_CODE_BODY}`,
        'let runs = 0;',
      ),
    ],
    ['malformed', { ...good, title: 'A wrong code is refused with 403.' }],
    [
      'disturbs-other-checks',
      wrongCode(
        `${WRONG_CODE_BODY} if (await inCompany()) await expectStatus(check, '/jam', 404);`,
        'let runs = 0; const inCompany = () => ++runs === 3;',
      ),
    ],
  ] as const;
  const turns = { 'wrong-code': [...bad.map(([, input]) => submits(input)), submits(good)] };
  const flags = ['--json', '--requirement', 'wrong-code', '--tries', String(bad.length)];
  const { stdout, stderr } = await draft(pack, turns, flags);

  const [{ outcome, rejections }] = JSON.parse(stdout).requirements;
  expect(rejections, stderr).toMatchObject(bad.map(([kind]) => ({ kind })));
  expect(rejections[3].detail).toContain('oops (lock/drafts/wrong-code/check.ts, line 5)');
  expect(outcome).toBe('rejected');
  expect(existsSync(join(pack, 'lock/drafts'))).toBe(false);
});
