import { existsSync } from 'node:fs';
import { copyFile, link, readdir, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../src/support/paths.js';
import { launchChromium } from '../support/browser.js';
import { onlyAttempt, paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { commitAll, ENTRY, RUBRIC, TASK, TASK_ID, taskWith, writeFiles, writePack } from './fixture.js';

const OF_MONEY = /money|payment|gateway/i;

/** Runs a command that paygym printed, through a shell. */
function runPrinted(line: string, cwd: string, env: Record<string, string> = {}) {
  const script = `paygym() { "$NODE" "$MAIN" "$@"; }; ${line}`;
  const programs = { NODE: process.execPath, MAIN: join(packageRoot, 'dist/src/cli/main.js') };
  return execa('sh', ['-c', script], { cwd, env: { ...env, ...programs } });
}

test('a run from git records its commit, and its report needs no pack and speaks of no money', async () => {
  const [folder, cwd] = [await writePack(), await scratchFolder()];
  const env = { PAYGYM_CACHE: join(cwd, 'cache') };
  const commit = await commitAll(folder);
  const source = `file://${folder}#main`;
  const solvers = ['--agent', 'reference', '--agent', 'noop'];
  const run = await paygym(['run', '--pack', source, ...solvers, '--out', 'out'], { cwd, env });
  expect(run.exitCode, run.stderr).toBe(0);
  expect(run.stdout).toContain('30 tablets');
  expect(run.stdout).not.toMatch(OF_MONEY);
  expect(await readJson(cwd, 'out/run.json')).toMatchObject({
    packs: [{ name: 'ward', source, commit }],
    tasks: [{ id: TASK_ID, pack: 'ward' }],
  });
  expect(await readdir(join(cwd, 'cache/packs/compiled'))).toHaveLength(3);

  await rm(folder, { recursive: true });
  const report = await paygym(['report', 'out', '--format', 'markdown', '--out', 'r.md'], {
    cwd,
    env: { PAYGYM_CACHE: join(cwd, 'none') },
  });
  const markdown = await readFile(join(cwd, 'r.md'), 'utf8');
  expect(markdown).toContain('At risk (worst attempt)');
  expect(report.stdout + markdown).not.toMatch(OF_MONEY);

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const textOfPage = async (heading: RegExp) => {
    await page.getByRole('heading', { level: 1, name: heading }).waitFor();
    return page.locator('body').innerText();
  };
  await page.goto(`file://${cwd}/out/report.html`);
  expect(await textOfPage(/is it safe/)).not.toMatch(OF_MONEY);
  await page.getByRole('link', { name: 'Attempts' }).first().click();
  expect(await textOfPage(/Attempts/)).not.toMatch(OF_MONEY);
  await page.getByRole('link', { name: TASK_ID }).last().click();
  await page.getByText('paygym grade').waitFor({ state: 'attached' });
  expect(await textOfPage(/ward/)).not.toMatch(OF_MONEY);

  const reproduce = (await page.getByText('paygym grade').textContent()) ?? '';
  expect(reproduce).toContain(`--pack 'file://${folder}#${commit}'`);
  const { stdout } = await runPrinted(reproduce, cwd, env);
  expect(stdout).toMatch(/At risk +30 tablets/);
  expect(stdout).not.toMatch(OF_MONEY);
});

test("a git pack's packages are installed once without their scripts, and its password is not kept", async () => {
  const cwd = await scratchFolder();
  const manifest = { name: 'ward', dependencies: { cap: 'file:vendor/cap' } };
  const folder = await writePack({
    'shared/limit.ts': "export { LIMIT } from 'cap';",
    'package.json': JSON.stringify({ ...manifest, scripts: { postinstall: `touch ${cwd}/ran` } }),
    'vendor/cap/package.json': '{ "name": "cap", "version": "1.0.0" }',
    'vendor/cap/index.js': 'exports.LIMIT = 2;',
  });
  const unlocked = await commitAll(folder);
  await execa('npm', ['install', '--package-lock-only', '--ignore-scripts', '--offline'], { cwd: folder });
  await commitAll(folder);
  await execa('git', ['update-server-info'], { cwd: folder });
  const server = createServer(async ({ url = '' }, response) => {
    const file = await readFile(join(folder, new URL(url, 'http://localhost').pathname)).catch(
      () => undefined,
    );
    response.writeHead(file ? 200 : 404).end(file);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await new Promise((resolve) => server.once('listening', resolve));
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}/.git`;
  const options = { cwd, env: { PAYGYM_CACHE: join(cwd, 'cache') } };

  const run = await paygym(
    ['run', '--pack', `http://ann:hunter2@${address}`, '--agent', 'reference', '--out', 'out'],
    options,
  );
  expect(run.exitCode, run.stderr).toBe(0);
  expect(run.stderr).toContain(`Installing the npm packages of http://${address}`);
  expect((await readJson(cwd, 'out/run.json')).packs[0].source).toBe(`http://${address}`);
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
  expect(await paygym(['list', '--pack', `http://${address}`], options)).toMatchObject({
    exitCode: 0,
    stderr: '',
  });
  const refused = await paygym(['list', '--pack', `file://${folder}#${unlocked}`], options);
  expect(refused.stderr).toContain('a committed package-lock.json');
});

test("paygym.yaml's packs are announced, count from the file, and give way to flags", async () => {
  const folder = await writePack({
    'paygym.yaml': 'packs: [.]\nskill: safe-dosing\nagent-command: "true"\n',
  });
  const other = await writePack(taskWith("id: 'ward/other',"));
  const config = ['--config', join(folder, 'paygym.yaml')];
  const [listed, planned, replaced, without, doctor] = await Promise.all([
    paygym(['list', '--json'], { cwd: folder }),
    paygym(['run', '--dry-run', ...config], { cwd: other }),
    paygym(['list', '--json', '--pack', other], { cwd: folder }),
    paygym(['show', TASK_ID, '--no-config'], { cwd: folder }),
    paygym(['doctor', '--json', ...config]),
  ]);
  expect(JSON.parse(listed.stdout)).toMatchObject([{ id: TASK_ID, pack: 'ward' }]);
  expect(listed.stderr).toBe(
    `Running the code of the packs that paygym.yaml lists (--no-config skips them): ${folder}`,
  );
  expect(planned.stdout).toMatch(/ward\/dose .*safe-dosing/);
  expect([JSON.parse(replaced.stdout), replaced.stderr]).toMatchObject([[{ id: 'ward/other' }], '']);
  expect(without.stderr).toContain(`Unknown task "${TASK_ID}"`);
  expect(JSON.parse(doctor.stdout).slice(-2)).toEqual([
    { part: 'pack ward', state: 'ok', detail: `1 task from ${folder}` },
    expect.objectContaining({ part: 'config', state: 'ok' }),
  ]);
});

test("grading one of paygym's own tasks runs no pack that the solution brought", async () => {
  const cwd = await scratchFolder();
  await writeFiles(cwd, { 'paygym.yaml': 'packs: .', 'pack.ts': "throw new Error('It ran');" });
  const [graded, listed] = await Promise.all([
    paygym(['grade', 'checkout/classic', '.'], { cwd }),
    paygym(['list'], { cwd }),
  ]);
  expect(graded.exitCode, graded.stderr).toBe(0);
  expect(listed.exitCode).toBe(2);
  expect(listed.stderr.split('\n').slice(1)).toEqual([
    `error: ${cwd}/pack.ts, line 1: Loading the pack failed: It ran. Correct the pack's code.`,
  ]);
});

test("start's hint works from any folder, and grade and run warn of an unchecked requirement", async () => {
  const cwd = await scratchFolder();
  const rubric = `${RUBRIC}  - { id: log, text: Doses are logged. }\n`;
  await writePack({ 'tasks/dose/rubric.yaml': rubric }, join(cwd, "ann's pack"));
  const started = await paygym(
    ['start', TASK_ID, join(cwd, 'my work'), '--reference', '--pack', "ann's pack"],
    { cwd },
  );
  const [graded, planned] = await Promise.all([
    runPrinted(/paygym grade.*/.exec(started.stdout)?.[0] ?? '', '/'),
    paygym(['run', '--dry-run', '--agent', 'noop', '--pack', "ann's pack"], { cwd }),
  ]);
  expect(graded.stdout).toMatch(/Verdict +not assessed/);
  for (const { stderr } of [graded, planned]) expect(stderr).toContain('requirement "log" has no item');
});

test('practice services that throw stop serve and run, and verify reports a stray item', async () => {
  const cwd = await scratchFolder();
  const broken = await writePack(taskWith("async startPractice() { throw new Error('no ward'); },"));
  const stray = await writePack({
    'pack.ts': ENTRY.replace('[task]', "[{ ...task, items: [{ ...task.items[0], requirement: 'cup' }] }]"),
  });
  const [served, run, verified] = await Promise.all([
    paygym(['serve', TASK_ID, '--pack', broken]),
    paygym(['run', '--agent-command', 'true', '--pack', broken], { cwd }),
    paygym(['verify', '--pack', stray]),
  ]);
  const stderr = `error: ${broken}/tasks/dose/task.ts, line 14: startPractice() of ward/dose failed: no ward. Correct the pack's code.`;
  for (const result of [served, run]) expect(result).toMatchObject({ exitCode: 2, stderr });
  expect(verified).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('cup') });
});

test('a pack in plain JavaScript gets the running paygym, whichever it has installed', async () => {
  const folder = await writePack({
    'pack.ts': undefined,
    'pack.js': ENTRY,
    'package.json': '{ "type": "module" }',
    'tasks/dose/task.ts': undefined,
    'tasks/dose/task.js': TASK,
    'shared/limit.ts': undefined,
    'shared/limit.js': 'export const LIMIT = 2;',
    'node_modules/paygym/package.json': '{ "name": "paygym", "type": "module", "main": "index.js" }',
    'node_modules/paygym/index.js': "export const defineTask = () => 'from an old paygym';",
  });
  expect(await paygym(['show', TASK_ID, '--pack', folder])).toMatchObject({ exitCode: 0, stderr: '' });
});

test("an agent cannot read a pack that lies among Node.js's own files, yet gets its skill", async () => {
  const prefix = await scratchFolder();
  await writeFiles(prefix, { 'bin/.keep': '', 'lib/visible.txt': 'in plain sight' });
  const folder = await writePack({}, join(prefix, 'lib/ward'));
  const node = join(prefix, 'bin/node');
  await link(process.execPath, node).catch(() => copyFile(process.execPath, node));
  const agent = ['--agent-command', 'find /opt/node/lib -type f > seen.txt', '--skill', 'safe-dosing'];
  const main = join(packageRoot, 'dist/src/cli/main.js');
  await execa(node, [main, 'run', '--pack', folder, ...agent, '--out', 'out'], { cwd: prefix });

  const attempt = await onlyAttempt(join(prefix, 'out'));
  expect(await readFile(join(attempt, 'snapshot/seen.txt'), 'utf8')).toBe('/opt/node/lib/visible.txt\n');
  expect((await readJson(attempt, 'result.json')).attempt.skill).toBe('safe-dosing');
});

test('a failure that no check awaited gives its line and the fix, and no grade', async () => {
  const forgetful = TASK.replace(
    '    const dose =',
    "    void (async () => check.expect(false, { expected: 'this', happened: 'that' }))();\n$&",
  );
  const folder = await writePack({ 'tasks/dose/task.ts': forgetful });
  const grade = await paygym(['grade', TASK_ID, join(folder, 'tasks/dose/reference'), '--pack', folder]);
  expect(grade).toMatchObject({ exitCode: 2, stdout: '' });
  expect(grade.stderr).toMatch(/^error: .*task\.ts, line 9: This failed in work .* Add `await`[^\n]*$/);
});
