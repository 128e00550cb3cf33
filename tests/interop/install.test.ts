// paygym as its users install it. Installs are slow, so three cover the sources, scopes and versions between them. Every
// path has a space and Chinese characters in it. The tests share one cache, which the first finds empty.
import { chmod, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/overview.js';
import { taskDigest } from '../../src/grade/digest.js';
import { loadTask } from '../../src/run/catalogue.js';
import type { Diagnosis } from '../../src/run/diagnose.js';
import type { Environment } from '../../src/sandbox/sandbox.js';
import { readTree } from '../../src/sandbox/tree-io.js';
import { packageVersion } from '../../src/support/paths.js';
import { makeScratchFolder, removeFolder } from '../../src/support/scratch.js';
import { git, writeFiles } from '../hosts/repository.js';
import { onlyAttempt, readJson } from '../support/cli.js';
import { asAdministrator, OrdinaryUser } from './install/account.js';
import { testAuthoring } from './install/authoring.js';
import { type Installation, install } from './install/installation.js';
import { copyAsRepository, fetchNode, fetchNpm, systemOrFetchedNode } from './install/sources.js';
import { compileTypedProgram } from './install/typed-program.js';

const SHOP = 'alipay/page-pay/basic';
const WAYS = [
  { way: 'global', node: 24, task: 'alipay/order-qr/basic' },
  { way: 'globalOnOlderNode', node: 20, task: 'checkout/classic' },
  { way: 'devFromTarball', node: 20, task: SHOP },
  { way: 'devFromGit', node: 24, task: 'api/stripe-typescript' },
] as const;

const SHIPPED_FOLDERS = ['docs', 'examples', 'skills', 'stacks', 'suites', 'templates'];
/** npm never packs one. The starters' are named `dot-gitignore`, and nothing reads this one. */
const LEFT_OUT = 'examples/alipay-python/.gitignore';
/** What working in a clone leaves behind. */
const LITTER = {
  'examples/pharmacy/runs/first/run.json': '{}',
  'examples/pharmacy/work/TASK.md': '',
  'examples/stripe-typescript/.env': 'STRIPE_SECRET_KEY=private',
  'examples/stripe-typescript/node_modules/left/index.js': '',
  'suites/api/__pycache__/left.pyc': '',
};
/** Nothing listens on this port. */
const OFFLINE = { npm_config_registry: 'http://127.0.0.1:9', PIP_INDEX_URL: 'http://127.0.0.1:9' };
/** Settings of a user's that would break a stack, if paygym let them. */
const AWKWARD_SETTINGS = { npm_config_omit: 'optional', npm_config_engine_strict: 'true' };

let scratch: string;
let repository: string;
let stacks: string;
let installed: Record<(typeof WAYS)[number]['way'], Installation>;

/** As the guide says to, for a global install from git with an npm before 12. */
async function packTarball(url: string, programs: readonly string[]): Promise<string> {
  await asAdministrator({ cwd: scratch, programs }, 'npm', 'pack', url);
  return join(scratch, `paygym-${packageVersion}.tgz`);
}

beforeAll(async () => {
  scratch = await makeScratchFolder('test');
  await chmod(scratch, 0o755);
  const at = (name: string): string => join(scratch, `安装 ${name}`);
  repository = at('repository');
  const user = await OrdinaryUser.create(at('home'));
  stacks = join(user.home, '.cache/paygym/stacks');
  const [node20, node24] = await Promise.all([
    systemOrFetchedNode(20, at('node 20')),
    fetchNode(24, at('node 24')),
    copyAsRepository(repository),
  ]);
  // The npm that comes with Node.js 20, and the newest, which runs no install script unless it is told to.
  const [npm10, npm12] = await Promise.all([
    fetchNpm('10.8.2', node20, at('npm 10')),
    fetchNpm('12', node24, at('npm 12')),
  ]);
  const older = [npm10, node20];
  const newer = [npm12, node24];

  const url = `git+${pathToFileURL(repository).href}`;
  const [tarball, devFromGit] = await Promise.all([
    packTarball(url, older),
    install({ source: [url, '--allow-git=root'], programs: newer, project: at('git') }, user),
  ]);
  const [global, devFromTarball] = await Promise.all([
    install({ source: [tarball], programs: newer, project: at('global'), globalPrefix: at('node 24') }, user),
    install({ source: [tarball, '--ignore-scripts'], programs: older, project: at('tarball') }, user),
  ]);
  const globalOnOlderNode = {
    ...global,
    place: { ...global.place, programs: [...older, ...global.place.programs] },
  };
  installed = { global, globalOnOlderNode, devFromTarball, devFromGit };
}, 1_200_000);

afterAll(() => removeFolder(scratch), 120_000);

function isShipped(path: string): boolean {
  return SHIPPED_FOLDERS.includes(path.split('/')[0] ?? '');
}

async function shippedFiles(): Promise<string[]> {
  const tracked = (await git(repository, 'ls-files', '-z')).split('\0');
  return tracked.filter((path) => isShipped(path) && path !== LEFT_OUT).sort();
}

/** Runs the reference solution, and returns its result. */
async function runReference({ user, place }: Installation, task: string, out: string, ...flags: string[]) {
  await user.run(place, 'paygym', 'run', task, '--agent', 'reference', '--out', out, ...flags);
  return readJson(await onlyAttempt(join(place.cwd, out)), 'result.json');
}

function withVariables(installation: Installation, env: Environment): Installation {
  return { ...installation, place: { ...installation.place, env } };
}

describe('the cache', () => {
  test('offline and empty, it gives a clear error and keeps nothing, whichever npm tried to fill it', async () => {
    const attempts = [installed.devFromTarball, installed.devFromGit]
      .map((each) => withVariables(each, OFFLINE))
      .map(({ user, place }) => user.attempt(place, 'paygym', 'run', SHOP, '--agent', 'reference'));
    for (const { exitCode, stderr } of await Promise.all(attempts)) {
      expect(stderr).toMatch(/error: The "node" stack could not be installed .* needs the network/);
      expect(stderr).not.toMatch(/ at .*:\d+:\d+/);
      expect(exitCode).toBe(2);
    }
    expect(await readdir(stacks)).toEqual([]);
  });

  test('two first runs at once leave one stack, which then works offline', async () => {
    const quick = ['--layers', 'unit'];
    const first = [installed.devFromTarball, installed.devFromGit].map((each) =>
      runReference(withVariables(each, AWKWARD_SETTINGS), SHOP, 'first', ...quick),
    );
    expect(await Promise.all(first)).toMatchObject([{ score: 1 }, { score: 1 }]);
    expect(await readdir(stacks)).toEqual([expect.stringMatching(/^node-[0-9a-f]+$/)]);

    const later = await runReference(withVariables(installed.global, OFFLINE), SHOP, 'offline', ...quick);
    expect(later).toMatchObject({ score: 1 });
  });
});

describe('the package', () => {
  test.each(['global', 'devFromGit'] as const)("%s has the clone's files", async (way) => {
    const exclude = (path: string): boolean => !isShipped(path);
    const clone = await readTree(repository, { exclude });
    const { files } = await readTree(installed[way].packageFolder, { exclude });
    expect([...files.keys()]).toEqual(await shippedFiles());
    const differing = [...files].filter(([path, { data, executable }]) => {
      const original = clone.files.get(path);
      return !original?.data.equals(data) || original.executable !== executable;
    });
    expect(differing.map(([path]) => path)).toEqual([]);
  });

  test("none of a clone's litter is packed", async () => {
    await writeFiles(repository, LITTER);
    const flags = ['--dry-run', '--ignore-scripts', '--json'];
    const listing = await asAdministrator(
      { ...installed.global.place, cwd: repository },
      'npm',
      'pack',
      ...flags,
    );
    // A list of packages before npm 12, and an object of them since.
    const packages = Object.values<{ files: { path: string }[] }>(JSON.parse(listing));
    const paths = packages.flatMap(({ files }) => files.map(({ path }) => path));
    expect(paths.filter(isShipped).sort()).toEqual(await shippedFiles());
  });
});

describe.each(WAYS)('$way on Node.js $node', ({ way, node, task }) => {
  test("run solves a task, which has the clone's digest", async () => {
    const { user, place } = installed[way];
    expect(await user.run(place, 'node', '--version')).toMatch(`v${node}.`);
    expect(await runReference(installed[way], task, way)).toMatchObject({
      score: 1,
      taskDigest: await taskDigest(await loadTask(task)),
    });
    expect(await readFile(join(place.cwd, way, 'report.html'), 'utf8')).toContain(task);
  });

  test('start writes a workspace that can be edited, and grade grades it', async () => {
    const { user, place } = installed[way];
    const shop = `商店 ${way}`;
    await user.run(place, 'paygym', 'start', SHOP, shop, '--reference');
    await user.run(place, 'sh', '-c', `echo notes.txt >> "${shop}/.gitignore"`);
    expect(await readFile(join(place.cwd, shop, '.gitignore'), 'utf8')).toContain('node_modules');
    const grade = await user.run(place, 'paygym', 'grade', SHOP, shop, '--layers', 'unit', '--json');
    expect(JSON.parse(grade)).toMatchObject({ outcome: 'graded', score: 1 });
  });

  test("check finds a bug in the package's example", async () => {
    const { user, place, packageFolder } = installed[way];
    const app = `礼品卡 ${way}`;
    const example = join(packageFolder, 'examples/stripe-typescript');
    await user.run(place, 'cp', '-R', '--no-preserve=mode', example, app);
    // In place of `npm install`: the shop's stack has all that the example needs.
    const stack = (await readdir(stacks)).find((name) => /^node-[0-9a-f]+$/.test(name)) ?? '';
    await user.run(place, 'ln', '-s', join(stacks, stack, 'node_modules'), join(app, 'node_modules'));
    const only = ['--only', 'notify-unsigned', '--json'];
    const { stdout, exitCode } = await user.attempt(place, 'paygym', 'check', app, ...only);
    expect(JSON.parse(stdout)).toMatchObject({ verdict: 'unsafe', findings: [{ id: 'notify-unsigned' }] });
    expect(exitCode).toBe(1);
  });

  test('the typed imports compile and run', async () => {
    const { user, place } = installed[way];
    const printed = await user.run(place, 'node', await compileTypedProgram(place.cwd));
    expect(JSON.parse(printed)).toEqual({ score: 1, address: expect.stringContaining('127.0.0.1') });
  });
});

test('doctor --install adds the stacks that no task has needed yet', async () => {
  const { user, place } = installed.global;
  const diagnoses: Diagnosis[] = JSON.parse(await user.run(place, 'paygym', 'doctor', '--install', '--json'));
  const states = diagnoses.filter(({ part }) => part.startsWith('stack ')).map(({ state }) => state);
  expect(new Set(states)).toEqual(new Set(['ok']));
});

test('every command loads with only the packages that an install has', async () => {
  const { user, place, packageFolder } = installed.global;
  const folder = pathToFileURL(join(packageFolder, 'dist/src/cli/commands')).href;
  const imports = Object.keys(COMMANDS).map(
    (name) => `await import(${JSON.stringify(`${folder}/${name}.js`)});`,
  );
  await user.run(place, 'node', '--input-type=module', '--eval', imports.join(''));
  expect(await user.run(place, 'paygym', '--help')).toContain('verify');
  expect(await user.run(place, 'paygym', 'list')).toContain('alipay/page-pay/advanced');
});

test.each(['global', 'devFromGit'] as const)(
  "%s: an agent cannot see the answers among Node.js's global packages",
  async (way) => {
    const { user, place } = installed[way];
    const look = 'cd /opt/node/lib/node_modules && ls -d */package.json > /workspace/seen.txt';
    await user.run(
      place,
      'paygym',
      'run',
      SHOP,
      '--agent-command',
      look,
      '--layers',
      'static',
      '--out',
      'look',
    );
    const patch = await readFile(join(await onlyAttempt(join(place.cwd, 'look')), 'patch.diff'), 'utf8');
    expect(patch).toContain('+npm/package.json');
    expect(patch).not.toContain('paygym/package.json');
  },
);

test('an npm that cannot install globally from a git URL is stopped, with a command that works', async () => {
  // As the second npm that such a one starts. The real pair race each other, and npm's own error may come first.
  const env = { npm_config_global: 'true', _PACOTE_NO_PREPARE_: 'git+file:///paygym' };
  const prepare = execa('node', ['scripts/prepare.mjs'], {
    cwd: repository,
    env: { ...env, npm_package_version: '1.2.3' },
  });
  await expect(prepare).rejects.toThrow(
    "npm pack 'git+file:///paygym' && npm install --global ./paygym-1.2.3.tgz",
  );
});

test('a copy that npm did not build says what to do', async () => {
  const { bin } = await readJson(repository, 'package.json');
  const { exitCode, stderr } = await execa(join(repository, bin.paygym), ['list'], { reject: false });
  expect(stderr).toMatch(/^error: .* has not been built.*`npm run setup`/s);
  expect(exitCode).toBe(2);
});

describe('authoring', () => testAuthoring(() => installed.devFromGit));
