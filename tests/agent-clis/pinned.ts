import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { CliAdapter } from '../../src/agents/cli/adapter.js';
import { cliAdapterNamed } from '../../src/agents/cli/adapters.js';
import { ensureNode } from '../../src/agents/cli/newer-node.js';
import { ensurePinned, pinnedStack } from '../../src/agents/cli/pinned.js';
import { sandboxBackend } from '../../src/sandbox/backends.js';

function adapterNamed(name: string): CliAdapter {
  const adapter = cliAdapterNamed(name);
  if (!adapter) throw new Error(`There is no adapter for ${name}.`);
  return adapter;
}

export async function pinnedVersion(name: string): Promise<string | undefined> {
  const adapter = adapterNamed(name);
  const isPython = adapter.entry.runtime === 'python';
  const file = join(pinnedStack(adapter).directory, isPython ? 'requirements.txt' : 'package.json');
  const pin = isPython ? new RegExp(`^${name}[\\w-]*==(.+)$`, 'm') : /"(\d+\.\d+\.\d+)"/;
  return pin.exec(await readFile(file, 'utf8'))?.[1];
}

/** The path of the pinned program, which can stand for a copy that a user has installed. */
export async function installedProgram(name: string): Promise<string> {
  const adapter = adapterNamed(name);
  const setup = { backend: sandboxBackend('bubblewrap'), announce: console.error };
  const { root, program } = await ensurePinned(adapter, await ensureNode(adapter, setup.announce), setup);
  return join(root, program);
}
