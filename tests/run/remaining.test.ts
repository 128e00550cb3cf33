import { expect, test } from 'vitest';
import { settingsAfter } from '../../src/cli/resume-settings.js';
import { readManifest } from '../../src/run/folder-reader.js';
import { remainingAttempts, withFreshStart } from '../../src/run/remaining.js';

const directory = `${import.meta.dirname}/../fixtures/run-format-1`;
const manifest = readManifest(directory);

test('an attempt that is made again after a regrade is graded only once', () => {
  const attempts = manifest.attempts.filter(({ model }) => model !== 'compatible/down');
  const supersedes = Object.fromEntries(attempts.map(({ id }) => [id, 3]));
  const regrades = [{ startedAt: '', paygymVersion: '', before: [], supersedes }];
  const fresh = withFreshStart({ ...manifest, attempts, regrades }, attempts.slice(1));
  expect(remainingAttempts(directory, fresh)).toEqual([attempts[0]]);
});

test('a misspelled agent CLI is refused before a resume records it', async () => {
  const flags = { concurrency: 1, agentBinary: { codx: 'bin/codex' } };
  await expect(settingsAfter(manifest.settings, flags, false)).rejects.toThrow('codx');
});
