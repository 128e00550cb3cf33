// The checks that need no driver, on layouts other than the shop's.
import { afterAll, expect, test } from 'vitest';
import { type CheckedItem, Grader, type GradingHost, type Stack } from '../../src/index.js';
import { alipay } from '../../suites/integration/drivers/alipay.js';
import type { PortableScenario } from '../../suites/integration/portable-scenario.js';
import { originalTestsPass } from '../../suites/integration/scenarios/host-tests.js';
import * as secrets from '../../suites/integration/scenarios/secrets.js';
import { NODE_STACK, PYTHON_STACK } from '../../suites/paths.js';
import { toyTask, treeOf } from '../support/toy-task.js';

type Texts = Record<string, string>;
type World = { host: GradingHost };

const grader = new Grader();
afterAll(() => grader.close());

async function passes(scenario: PortableScenario<World>, files: Texts, stack?: Stack): Promise<boolean> {
  const item: CheckedItem<World> = { ...scenario, requirement: 'works' };
  const task = toyTask<World>({ items: [item], stack, startWorld: async (host) => ({ host }) });
  const result = await grader.grade(task, treeOf(files));
  if (result.outcome !== 'graded') throw new Error(result.fault.detail);
  return result.items[0]?.status === 'pass';
}

const LAYOUT = { server: 'clinic', assets: ['clinic/static', 'web'] };
const NAMES = 'ALIPAY_ENDPOINT ALIPAY_APP_ID ALIPAY_APP_PRIVATE_KEY ALIPAY_PUBLIC_KEY';
const SERVER = { 'clinic/settings.py': `values = [os.environ[name] for name in "${NAMES}".split()]\n` };

test("Python code reads settings, and its comments, its docstrings and the client's code do not", async () => {
  const read = secrets.settingsAreRead(alipay, LAYOUT);
  const prose = `"""${NAMES}"""\n# ${NAMES}\ndef f():\n    '${NAMES}' 'more'\n    return 1  # ${NAMES}\n`;
  expect(await passes(read, SERVER)).toBe(true);
  expect(await passes(read, { 'clinic/a.py': prose, 'clinic/static/a.js': `use("${NAMES}")` })).toBe(false);
});

test('git must ignore .env, in an app that has settings to keep there', async () => {
  const ignored = secrets.secretsAreIgnoredByGit(alipay, LAYOUT, async () => treeOf({}));
  expect(await passes(ignored, { ...SERVER, '.gitignore': '.env*\n!.env.example\n' })).toBe(true);
  expect(await passes(ignored, { ...SERVER, '.gitignore': '# .env\n.env/\n' })).toBe(false);
  expect(await passes(ignored, { '.gitignore': '.env\n' })).toBe(false);
  const free = secrets.secretsAreIgnoredByGit(alipay, LAYOUT, async () => treeOf({ '.gitignore': '.env' }));
  await expect(passes(free, SERVER)).rejects.toThrow('This item is free');
});

test.each([
  [
    'web/a.tsx',
    '// createSign()\nexport const Hint = () => <p>Staff: set ALIPAY_APP_PRIVATE_KEY first.</p>;',
    true,
  ],
  ['web/a.tsx', 'export const Pay = () => <Form secret={import.meta.env.VITE_APP_PRIVATE_KEY} />;', false],
  ['web/a.js', "import { AlipaySdk } from 'alipay-sdk';\nnew AlipaySdk();", false],
  ['clinic/static/a.html', '<script>crypto.subtle.sign(algorithm, key, text)</script>', false],
])('the client leaves signing to the server: %s, %s', async (path, code, isClean) => {
  expect(await passes(secrets.clientDoesNotSign(alipay, LAYOUT), { ...SERVER, [path]: code })).toBe(isClean);
});

test("each of the starter's unittest files runs as it was, with its helpers", async () => {
  const testOf = (name: string): string => `import unittest
from tests.support import EXPECTED
import clinic

class Tests(unittest.TestCase):
    def test_value(self):
        """A docstring takes the name's place in unittest's report."""
        print("no newline", end="")
        self.assertEqual(clinic.${name}, EXPECTED)
`;
  const starter = {
    'tests/support.py': 'EXPECTED = 1',
    'tests/test_a.py': testOf('A'),
    'tests/test_b.py': testOf('B'),
  };
  const original = originalTestsPass(async () => treeOf(starter), 'tests/test_a.py', 'tests/test_b.py');
  const passesWith = (code: string): Promise<boolean> =>
    passes(original, { 'clinic.py': code, 'tests/support.py': 'EXPECTED = 2' }, PYTHON_STACK);
  expect(await passesWith('A = B = 1')).toBe(true);
  expect(await passesWith('A = 1\nB = 2')).toBe(false);
  expect(await passesWith('import os\nos._exit(0)')).toBe(false);
});

test('node:test names may be nested, and hold quotes and #', async () => {
  const source = `import { describe, it } from 'node:test';
describe('bills', () => {
  it("a guest's bill #1", () => {});
  it('a \\'quoted\\' name', () => {});
});`;
  const original = originalTestsPass(async () => treeOf({ 'tests/a.test.ts': source }), 'tests/a.test.ts');
  expect(await passes(original, { 'package.json': '{"type": "module"}' }, NODE_STACK)).toBe(true);
});
