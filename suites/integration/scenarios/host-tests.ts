// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import {
  type Check,
  type CommandResult,
  type FileTree,
  filterTree,
  type GradingHost,
  mergeTrees,
  runCommand,
  type Sandbox,
} from 'paygym';
import { clip } from '../../clip.js';
import { type Runnable, runnable } from '../../precompile.js';
import type { PortableScenario } from '../portable-scenario.js';
import { isIn } from './steps/source.js';

const TEST_TIMEOUT_MS = 90_000;

/** The commands mean the same, so the quick one is believed when it passes and the plain one when it does not. */
async function runFirstThatWorks(
  sandbox: Sandbox,
  [command = [], ...others]: Runnable['commands'],
  signal: AbortSignal,
): Promise<CommandResult> {
  const result = await runCommand(sandbox, command, { timeoutMs: TEST_TIMEOUT_MS, signal });
  return result.code === 0 || result.timedOut || others.length === 0
    ? result
    : runFirstThatWorks(sandbox, others, signal);
}

const NODE_TEST_NAME = /^\s*(?:test|it)\(\s*(?<quote>['"])(?<name>(?:\\.|(?!\k<quote>)[^\\\n])+)\k<quote>,/gm;
const PYTHON_TEST_NAME = /^[ \t]+(?:async )?def (?<name>test\w*)\(/gm;
const PASSED_NAME = /^\s*ok \d+ - (?<name>.+)$/gm;

/** Reports as node:test does. unittest's own report mixes names with docstrings and with the app's log. */
const RUN_UNITTEST = `
import os, sys, unittest

class Result(unittest.TextTestResult):
    def addSuccess(self, test):
        super().addSuccess(test)
        print(f"\\nok {self.testsRun} - {test.id().split('.')[-1]}", file=sys.__stdout__)

path = sys.argv[1]
sys.path[:0] = [os.getcwd(), os.path.abspath(os.path.dirname(path))]
unittest.main(None, argv=["unittest", path], testRunner=unittest.TextTestRunner(resultclass=Result))
`;

function namesIn(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(({ groups }) => (groups?.name ?? '').replace(/\\(.)/g, '$1'));
}

/** Two tests may share a name, so each pass accounts for one. */
function withoutPassed(names: readonly string[], output: string): string[] {
  const left = [...names];
  for (const name of namesIn(output, PASSED_NAME)) {
    if (left.includes(name)) left.splice(left.indexOf(name), 1);
  }
  return left;
}

async function runTestFile(
  host: GradingHost,
  snapshot: FileTree,
  testFile: string,
  signal: AbortSignal,
): Promise<CommandResult> {
  const { files, commands } = testFile.endsWith('.py')
    ? { files: snapshot, commands: [['python', '-B', '-c', RUN_UNITTEST, testFile]] }
    : await runnable(snapshot, testFile, ['--test-reporter=tap']);
  const sandbox = await host.openSandbox({ workspace: await host.makeFolder(files) });
  const result = await runFirstThatWorks(sandbox, commands, signal);
  await sandbox.close();
  return result;
}

/** The tests use a core that is idle while the app boots. They still earn nothing if it does not. */
async function runDuringBoot(
  check: Check<{ host: GradingHost }>,
  snapshot: FileTree,
  testFile: string,
): Promise<CommandResult> {
  const host = check.host ?? (await check.world()).host;
  const bootFailed = new AbortController();
  const booting = check.world();
  booting.catch(() => bootFailed.abort());
  const testing = runTestFile(host, snapshot, testFile, bootFailed.signal);
  await Promise.allSettled([booting, testing]);
  await booting;
  check.step(`Restored ${testFile} from the starter, and ran it with no settings.`);
  return testing;
}

/** Runs node:test or unittest files as the starter had them, whatever the solution did to them or to their helpers. */
export function originalTestsPass(
  starter: () => Promise<FileTree>,
  ...testFiles: [string, ...string[]]
): PortableScenario<{ host: GradingHost }> {
  return {
    id: 'original-tests',
    title: "The app's own tests, as they were before the change, still pass.",
    layer: 'unit',
    dimension: 'front-back-end',
    severity: 'major',
    async check(check) {
      const original = filterTree(await starter(), (path) => isIn(['tests', ...testFiles], path));
      for (const testFile of testFiles) {
        const source = original.get(testFile)?.data.toString() ?? '';
        const names = namesIn(source, testFile.endsWith('.py') ? PYTHON_TEST_NAME : NODE_TEST_NAME);
        if (names.length === 0) throw new Error(`The starter has no tests in ${testFile}.`);

        const { code, stdout, stderr } = await runDuringBoot(
          check,
          mergeTrees(check.files, original),
          testFile,
        );

        // The exit code alone would reward an app that exits as soon as it is imported.
        const failed = withoutPassed(names, stdout);
        const failures = failed.length > 0 ? `; these did not: ${failed.join('; ')}` : '';
        const errors = code === 0 ? '' : `. The exit code was ${code}. ${clip(stderr.trim(), 400)}`;
        check.expect(code === 0 && failed.length === 0, {
          expected: `all ${names.length} tests to pass`,
          happened: `${names.length - failed.length} passed${failures}${errors}`,
        });
      }
    },
  };
}
