import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../src/support/paths.js';
import { paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { startScriptedModel } from '../support/scripted-model.js';

/** Each attempt makes one call of 1,000 input tokens, which costs $0.25 on the priced model. */
async function studyFolder(): Promise<string> {
  const model = await startScriptedModel(() => ({
    text: 'Done.',
    usage: { inputTokens: 1000, outputTokens: 1 },
  }));
  onTestFinished(() => model.close());
  const cwd = await scratchFolder();
  const config = `
tasks: alipay/page-pay/basic
models: mine
aliases: { mine: compatible/priced }
base-url: ${model.baseUrl('compatible')}
prices: { mine: { input: 250, output: 0 } }
layers: static
trials: 2
concurrency: 1
`;
  await writeFile(join(cwd, 'paygym.yaml'), config);
  return cwd;
}

test('piped progress is plain lines with the time left and the spend', async () => {
  const cwd = await studyFolder();
  const [priced, unpriced, baseline] = await Promise.all([
    paygym(['run', '--out', 'priced'], { cwd }),
    paygym(['run', '-m', 'compatible/unpriced', '--trials', '1', '--out', 'unpriced'], { cwd }),
    paygym(['run', '--agent', 'noop', '--trials', '1', '--out', 'baseline'], { cwd }),
  ]);
  expect(priced.stderr).toMatch(
    /^\[1\/2\] .* · about \d+ s left · \$0\.25 spent\n\[2\/2\] .*\) · \$0\.50 spent$/m,
  );
  expect(priced.stderr).not.toContain('\u001b');
  expect((await readJson(cwd, 'priced/run.json')).attempts[0].model).toBe('compatible/priced');
  expect(unpriced.stderr).toMatch(/\) · spend unknown$/);
  expect(baseline.stderr).toMatch(/\[1\/1\] .* s\)$/);
});

test('a terminal gets a live status that fits its width', async () => {
  const command = 'stty cols 48 rows 20; "$NODE" "$MAIN" run > /dev/null';
  const { stdout } = await execa('script', ['-qec', command, '/dev/null'], {
    cwd: await studyFolder(),
    env: { TERM: 'xterm', NODE: process.execPath, MAIN: join(packageRoot, 'dist/src/cli/main.js') },
  });
  expect(stdout).toContain('\u001b[2K');
  const lines = stripVTControlCharacters(stdout).split(/[\r\n]+/);
  expect(lines).toContain('0 of 2 done · 1 running · time left unknown');
  expect(lines).toContain('$0.25 spent');
  expect(lines).toContainEqual(expect.stringMatching(/^1 of 2 done · 1 running · about \d+ s left$/));
  const active = lines.filter((line) => line.startsWith('  … '));
  expect(active).not.toEqual([]);
  for (const line of active) expect(line).toMatch(/^.{1,41} \(\d+ s\)$/);
});
