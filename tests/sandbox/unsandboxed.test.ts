import { expect, test } from 'vitest';
import { unsandboxed } from '../../src/sandbox/unsandboxed.js';
import { scratchFolder } from '../support/scratch.js';

test('starts no process once it is closed, as nothing would end it', async () => {
  const sandbox = await unsandboxed.open({ workspace: await scratchFolder(), network: false });
  await sandbox.close();
  expect(() => sandbox.spawn(['true'])).toThrow(/closed/);
});
