import { describe, expect, test } from 'vitest';
import { sandboxBackend } from '../../src/sandbox/backends.js';
import { freePort } from '../../src/support/free-port.js';
import { scratchFolder } from '../support/scratch.js';
import { serveOnLoopback } from '../support/servers.js';
import { testContract } from './contract.js';

// Containers take the same tests in tests/interop/containers.test.ts.
describe.each(['bubblewrap', 'none'] as const)('the %s back end', testContract);

test('without a sandbox, an alias whose port is taken is a fault that names the fix', async () => {
  const { port } = await serveOnLoopback((_request, response) => response.end());
  const spec = { workspace: await scratchFolder(), aliases: new Map([[port, await freePort()]]) };
  await expect(sandboxBackend('none').open(spec)).rejects.toMatchObject({
    kind: 'sandbox',
    message: expect.stringMatching(`port ${port}, which is in use.*--concurrency 1`),
  });
});
