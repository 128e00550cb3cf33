import { copyFile, readFile } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { textFile } from '../../src/contract/files.js';
import { writeTree } from '../../src/sandbox/tree-io.js';
import { packageRoot } from '../../src/support/paths.js';
import { makeScratchFolder, removeFolder } from '../../src/support/scratch.js';

const BIOME = join(packageRoot, 'node_modules/.bin/biome');

const REFUSED = {
  'src/support/up.ts': "import '../contract/task.js';",
  'src/contract/reads.ts': "import 'node:fs';",
  'src/contract/runs.ts': "import '../sandbox/tree-io.js';",
  'src/contract/asks.ts': 'export const home = process.env.HOME;',
  'src/gateways/alipay/up.ts': "import '../../contract/task.js';",
  'src/sandbox/up.ts': "import '../grade/grader.js';",
  'src/grade/provider.ts': "import '../gateways/alipay/money.js';",
  'src/grade/verify/lazily.ts': "await import('../../run/run.js');",
  'src/agents/beside.ts': "export type { Grader } from '../grade/grader.js';",
  'src/authoring/top.ts': "import '../index.js';",
  'src/drafts/up.ts': "import '../report/summary.js';",
  'src/run/queue/up.ts': "import '../../cli/output.js';",
  'src/report/up.ts': "import '../chaos/search.js';",
  'src/export/up.ts': "import '../cli/output.js';",
  'src/cli/suite.ts': "import '../../suites/api/pack.js';",
  'suites/paths.ts': "import '../src/support/paths.js';",
  'suites/api/private.ts': "import '#internal';",
  'suites/integration/check/deep.ts': "import '../../../src/check/config.js';",
  'examples/pharmacy/deep.ts': "import 'paygym/dist/src/index.js';",
  'src/run/hen.ts': "import { egg } from './egg.js';\nexport const hen = () => egg;",
  'src/run/egg.ts': "import { hen } from './hen.js';\nexport const egg = () => hen;",
};

const ALLOWED = {
  'src/contract/beside.ts': "import './task.js';",
  'src/gateways/core/down.ts': "import '../../support/errors.js';",
  'src/run/down.ts': "import '../agents/cli/adapters.js';",
  'suites/api/public.ts': "import 'paygym';\nimport 'paygym/gateways';",
  'suites/integration/check/private.ts': "import '#internal';",
};

let folder: string;

beforeAll(async () => {
  folder = await makeScratchFolder('imports');
  const files = Object.entries({ ...REFUSED, ...ALLOWED });
  await writeTree(folder, new Map(files.map(([path, code]) => [path, textFile(code)])));
  for (const name of ['biome.json', 'biome.imports.json', '.gitignore']) {
    await copyFile(join(packageRoot, name), join(folder, name));
  }
});

afterAll(() => removeFolder(folder));

/** What the Biome commands of `npm run lint` say. */
async function lint(): Promise<string> {
  const { scripts } = JSON.parse(await readFile(join(packageRoot, 'package.json'), 'utf8'));
  const commands: string[] = scripts.lint.split(' && ');
  const outputs = commands
    .filter((command) => command.startsWith('biome '))
    .map(async (command) => {
      const args = [...command.split(' ').slice(1), '--reporter=github', '--max-diagnostics=none'];
      const { stdout, exitCode } = await execa(BIOME, args, { cwd: folder, reject: false });
      expect(exitCode).toBe(1);
      return stdout;
    });
  return (await Promise.all(outputs)).join('\n');
}

test('the linter refuses each import that points the wrong way, and no other', async () => {
  const findings = (await lint()).matchAll(/\/(?:noRestricted\w+|noImportCycles),file=([^,]+),/g);
  const refused = [...findings].map(([, path = '']) => relative(folder, resolve(folder, path)));
  expect(refused.sort()).toEqual(Object.keys(REFUSED).sort());
});
