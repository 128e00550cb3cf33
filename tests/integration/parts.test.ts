import { generateKeyPairSync } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { CANARY, readTree } from '../../src/index.js';
import { linkStack } from '../../src/sandbox/stack-layout.js';
import { ensureStack } from '../../src/sandbox/stacks.js';
import { writeTree } from '../../src/sandbox/tree-io.js';
import {
  holdsPrivateKey,
  trackedFiles,
  wordsInCode,
} from '../../suites/integration/scenarios/steps/source.js';
import { Jobs } from '../../suites/integration/world/jobs.js';
import { NODE_STACK, suitePath } from '../../suites/paths.js';
import { BUNDLE_FOLDER, bundlesFor, V8_FLAGS } from '../../suites/prebundle.js';
import { runnable } from '../../suites/precompile.js';
import { processesMarked } from '../support/processes.js';
import { scratchFolder } from '../support/scratch.js';
import { treeOf } from '../support/toy-task.js';

test('every check, reference and mutant carries the canary', async () => {
  const { files } = await readTree(suitePath('integration'));
  const isSeenByAgents = (path: string) => /^docs\/|\/overlays\/(starter|naive)\//.test(path);
  const hidden = [...files].filter(([path]) => /\.m?[jt]s$/.test(path) && !isSeenByAgents(path));
  expect(hidden.length).toBeGreaterThan(50);
  expect(hidden.filter(([, { data }]) => !data.includes(CANARY)).map(([path]) => path)).toEqual([]);
});

describe('reading source', () => {
  const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
  const bare = privateKey.export({ type: 'pkcs1', format: 'der' }).toString('base64');

  test.each([
    ['PEM', pem, true],
    ['PEM with CRLF', pem.replaceAll('\n', '\r\n'), true],
    ['PEM in a JSON string', JSON.stringify({ pem }), true],
    [
      'joined strings',
      pem
        .split('\n')
        .map((line) => `'${line}\\n'`)
        .join(' +\n'),
      true,
    ],
    ['bare PKCS#1, followed by other settings', `KEY=${bare}\nOTHER=1`, true],
    ['a public key', publicKey.export({ type: 'spki', format: 'pem' }).toString(), false],
    ['a placeholder', '-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBg...\n-----END PRIVATE KEY-----', false],
    ['prose', 'This risk-free key is sk-something.', false],
  ])('a private key in %s: %#', (_name, text, isKey) => {
    expect(holdsPrivateKey(text)).toBe(isKey);
  });

  test('names and strings count, and comments and other folders do not', async () => {
    const files = treeOf({
      'src/a.ts': '// IN_COMMENT\nexport const settings = { /** IN_DOC */ IN_NAME: env["IN_STRING"] };',
      'src/broken.ts': 'IN_BROKEN (',
      'README.md': 'IN_PROSE',
    });
    expect((await wordsInCode(files, 'src')).filter((word) => word.startsWith('IN_'))).toEqual([
      'IN_NAME',
      'IN_STRING',
    ]);
  });

  test('code is still read after esbuild has died, and broken code still is not', async () => {
    await wordsInCode(treeOf({ 'a.ts': 'BEFORE_THE_DEATH;' }), '.');
    const children = await readFile(`/proc/${process.pid}/task/${process.pid}/children`, 'utf8');
    const services = processesMarked('--service=').filter((id) => children.split(' ').includes(id));
    expect(services).not.toEqual([]);
    for (const id of services) process.kill(Number(id), 'SIGKILL');

    const files = treeOf({ 'a.ts': 'AT_THE_DEATH; // NOT_THIS', 'b.ts': 'NOR_THIS (' });
    expect(await wordsInCode(files, '.')).toEqual(['AT_THE_DEATH']);
    expect(await wordsInCode(treeOf({ 'a.ts': 'AFTER_THE_DEATH;' }), '.')).toEqual(['AFTER_THE_DEATH']);
  });

  test('ignored files are not tracked, and the nearest .gitignore decides', async () => {
    const files = treeOf({
      '.gitignore': '\uFEFF*.pem\r\n.env\r\n',
      'keys/.gitignore': '!kept.pem',
      '.env': '',
      'a.pem': '',
      'keys/kept.pem': '',
      'keys/b.pem': '',
    });
    expect(await trackedFiles(files)).toEqual(['.gitignore', 'keys/.gitignore', 'keys/kept.pem']);
  });
});

describe('compiling ahead', () => {
  const WITH_LOADER = ['node', '--import', 'tsx', 'main.ts'];
  const project = (main: string, more = {}) =>
    treeOf({
      'package.json': '{"type": "module"}',
      'main.ts': main,
      'lib/a.ts': 'export const a: number = 1;',
      ...more,
    });

  test('plain modules are compiled one by one, and import each other', async () => {
    const main =
      "import { a } from './lib/a.ts'; import 'node:fs'; import 'express'; console.log(a, await import('./lib/a.ts'));";
    const { files, commands } = await runnable(project(main), 'main.ts');
    expect(commands).toEqual([['node', ...V8_FLAGS, 'main.ts.mjs'], WITH_LOADER]);
    expect(
      files
        .get('main.ts.mjs')
        ?.data.toString()
        .match(/"\.\/lib\/a\.ts\.mjs"/g),
    ).toHaveLength(2);
    expect(files.get('lib/a.ts.mjs')?.data.toString()).toContain('const a = 1');
  });

  async function runBothWays(main: string) {
    const { files, commands } = await runnable(project('', { 'lib/a.ts': main }), 'lib/a.ts');
    const cwd = await scratchFolder();
    await writeTree(cwd, files);
    await linkStack(await ensureStack(NODE_STACK), cwd);
    const [bundled, real] = await Promise.all(commands.map(([, ...args]) => execa('node', args, { cwd })));
    return { code: files.get('lib/a.ts.mjs')?.data.toString(), bundled: bundled?.stdout, real: real?.stdout };
  }

  test('a bundled package has the exports of the real one', async () => {
    const packages = ['alipay-sdk', 'express', 'fastify', 'qrcode', 'stripe', 'zod'];
    const { code, bundled, real } = await runBothWays(`
      ${packages.map((name, index) => `import * as package${index} from '${name}';`).join('\n')}
      const { getCookie } = await import('hono/cookie');
      const names = (module: object) => Object.entries(module).map(([key, value]) => [key, value.name]);
      const modules = [${packages.map((_name, index) => `package${index}`)}];
      console.log(JSON.stringify([modules.map(names), getCookie.name]));`);
    for (const name of packages) expect(code).toContain(`../.bundled-packages/${name}.mjs`);
    expect(real).toContain('AlipaySdk');
    expect(bundled).toBe(real);
  });

  test.each([
    ['uses compiled code in a process that starts as an app does', V8_FLAGS, false],
    ['compiles anew in any other', ['--no-lazy'], true],
  ])('a bundle %s', async (_name, flags, isRejected) => {
    const cwd = await scratchFolder();
    await writeTree(cwd, (await bundlesFor(['zod'])).files);
    const main = `
      import { readFileSync as read } from 'node:fs';
      import { runBundle } from './bundle-loader.mjs';
      const { script, exports } = runBundle('/zod.cjs', read('zod.cjs', 'utf8'), read('zod.v8'));
      console.log(script.cachedDataRejected, exports.z.number().parse(1));`;
    await writeFile(join(cwd, BUNDLE_FOLDER, 'main.mjs'), main);
    const { stdout } = await execa('node', [...flags, 'main.mjs'], {
      cwd: join(cwd, BUNDLE_FOLDER),
      env: { FORCE_COLOR: '0' },
    });
    expect(stdout).toBe(`${isRejected} 1`);
  });

  test.each(['urllib', 'express/lib/request'])(
    'nothing is bundled for an app that also imports %s',
    async (name) => {
      const { files } = await runnable(
        project(`import 'express'; import 'alipay-sdk'; import '${name}';`),
        'main.ts',
      );
      expect(files.get('main.ts.mjs')?.data.toString()).toMatch(/"express";\s+import "alipay-sdk"/);
    },
  );

  test.each([
    ['a path that its package does not export, imported late', project("await import('express/lib/view');")],
    ['a computed import', project("await import('./lib/' + name);")],
    ['an import without its extension', project("import './lib/a';")],
    ['an imported JSON file', project("import './a.json';", { 'a.json': '{}' })],
    ['a worker thread', project("import 'node:worker_threads';")],
    ['path aliases', project('', { 'tsconfig.json': '{"compilerOptions": {"paths": {}}}' })],
    ['CommonJS', project('', { 'package.json': '{}' })],
    ['a syntax error', project('const = ;')],
  ])('%s is left to the loader', async (_name, files) => {
    expect(await runnable(files, 'main.ts')).toEqual({ files, commands: [WITH_LOADER] });
  });
});

test('job runs never overlap a quiet stretch, and those who wait share one run', async () => {
  const events: string[] = [];
  const lasting = (name: string) => async () => {
    events.push(`${name} began`);
    await delay(10);
    events.push(`${name} ended`);
  };
  const jobs = new Jobs(lasting('run'));
  await Promise.all([jobs.quietly(lasting('a')), jobs.run(), jobs.quietly(lasting('b')), jobs.run()]);
  const running = jobs.run();
  await delay(1);
  await Promise.all([running, jobs.quietly(lasting('c'))]);
  expect(events.join(', ')).toBe(
    'a began, b began, a ended, b ended, run began, run ended, run began, run ended, c began, c ended',
  );
});

test('a run out of turn waits for a stretch that must see the app without its jobs', async () => {
  const events: string[] = [];
  const jobs = new Jobs(async () => events.push('run'));
  const watching = jobs.undisturbed(() => delay(20).then(() => events.push('watched')));
  await Promise.all([watching, jobs.quietly(() => jobs.runOutOfTurn())]);
  expect(events).toEqual(['watched', 'run']);
});
