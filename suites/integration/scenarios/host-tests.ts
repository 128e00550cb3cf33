// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import {
  type CommandResult,
  clip,
  type FileTree,
  filterTree,
  mergeTrees,
  runCommand,
  type Sandbox,
} from 'paygym';
import { type Runnable, runnable } from '../../precompile.js';
import type { Scenario } from './scenario.js';

const TEST_TIMEOUT_MS = 90_000;

/** The commands mean the same, so the quick one is believed when it passes and the plain one when it does not. */
async function runFirstThatWorks(
  sandbox: Sandbox,
  [command = [], ...others]: Runnable['commands'],
): Promise<CommandResult> {
  const result = await runCommand(sandbox, command, { timeoutMs: TEST_TIMEOUT_MS });
  return result.code === 0 || result.timedOut || others.length === 0
    ? result
    : runFirstThatWorks(sandbox, others);
}

/** Runs a node:test file as the starter had it, whatever the solution did to it or to the test script. */
export function originalTestsPass(starter: () => Promise<FileTree>, testFile: string): Scenario {
  return {
    id: 'original-tests',
    title: "The app's own tests, as they were before the change, still pass.",
    layer: 'unit',
    dimension: 'front-back-end',
    severity: 'major',
    async check(check) {
      const original = filterTree(await starter(), (path) => path === testFile);
      const source = original.get(testFile)?.data.toString() ?? '';
      const names = [...source.matchAll(/^test\('(.+)', /gm)].map(([, name]) => name);
      if (names.length === 0) throw new Error(`The starter has no tests in ${testFile}.`);

      const { host } = await check.world();
      const { files, commands } = await runnable(mergeTrees(check.files, original), testFile, [
        '--test-reporter=tap',
      ]);
      const sandbox = await host.openSandbox({ workspace: await host.makeFolder(files) });
      check.step(`Restored ${testFile} from the starter, and ran it with no settings.`);
      const { code, stdout, stderr } = await runFirstThatWorks(sandbox, commands);
      await sandbox.close();

      // The exit code alone would reward an app that exits as soon as it is imported.
      const passed = [...stdout.matchAll(/^ok \d+ - (.+)$/gm)].map(([, name]) => name);
      const failed = names.filter((name) => !passed.includes(name));
      const failures = failed.length > 0 ? `; these did not: ${failed.join('; ')}` : '';
      const errors = code === 0 ? '' : `. The exit code was ${code}. ${clip(stderr.trim(), 400)}`;
      check.expect(code === 0 && failed.length === 0, {
        expected: `all ${names.length} tests to pass`,
        happened: `${names.length - failed.length} passed${failures}${errors}`,
      });
    },
  };
}
