import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { startScriptedModel } from '../support/scripted-model.js';
import { askHarbor, harborEnvironment } from './support/harbor.js';

/** Prints each file's errors. Given a path, the validator also looks for the images. */
const VALIDATE = `
import json, sys
from harbor.utils.trajectory_validator import TrajectoryValidator
validators = [TrajectoryValidator() for _ in sys.argv[1:]]
for validator, path in zip(validators, sys.argv[1:]):
    validator.validate(path)
print(json.dumps([validator.get_errors() for validator in validators]))
`;

async function trajectoriesOf(...args: string[]): Promise<string[]> {
  const out = join(await scratchFolder(), 'run');
  const { exitCode, stderr } = await paygym(['run', 'checkout/classic', ...args, '--out', out]);
  expect(exitCode, stderr).toBe(0);
  return (await readdir(join(out, 'attempts'))).map((id) => join(out, 'attempts', id, 'trajectory.json'));
}

test('Harbor accepts the trajectories of a model, of the baselines and of a command', async () => {
  const model = await startScriptedModel([
    {
      reasoning: 'First the example.',
      toolCalls: [
        { name: 'browser_open', input: { url: 'http://localhost:4242/checkout.html?challenge=example' } },
        { name: 'browser_screenshot', input: {} },
        { name: 'shell', input: { command: 'ls' } },
        { name: 'read_file', input: '{"path": ' },
      ],
    },
    { text: 'Done.' },
  ]);
  onTestFinished(() => model.close());
  const [harbor, [ofModel = ''], ofBaselines, ofCommand] = await Promise.all([
    harborEnvironment(),
    trajectoriesOf('-m', 'compatible/scripted', '--base-url', model.baseUrl('compatible')),
    trajectoriesOf('--agent', 'reference', '--agent', 'noop'),
    trajectoriesOf('--agent-command', 'ls'),
  ]);
  expect(await readFile(ofModel, 'utf8')).toContain('screenshots/1.jpg');
  // A copy that has lost its screenshot shows that the validator does look.
  const moved = join(await scratchFolder(), 'trajectory.json');
  await writeFile(moved, JSON.stringify(await readJson(ofModel)));

  const errors = await askHarbor(harbor, VALIDATE, [ofModel, ...ofBaselines, ...ofCommand, moved]);
  expect(errors).toEqual([[], [], [], [], [expect.stringContaining('screenshots/1.jpg')]]);
});
