import { join } from 'node:path';
import type { Stack } from '../../contract/task.js';
import { prepareStack } from '../../sandbox/stacks.js';
import { packageRoot } from '../../support/paths.js';
import type { AgentSetup } from '../agent.js';
import type { CliAdapter } from './adapter.js';
import type { Installation } from './installation.js';
import { trialStart } from './trial-start.js';

export function pinnedStack({ name }: CliAdapter): Stack {
  return { name, directory: join(packageRoot, 'stacks/agents', name) };
}

/** Installs the pinned version unless the cache has it. No package's code runs outside the sandbox. */
export async function ensurePinned(
  adapter: CliAdapter,
  nodePrefix: string | undefined,
  { backend, announce }: AgentSetup,
): Promise<Installation> {
  const { runtime, path } = adapter.entry;
  const at = (root: string): Installation => ({
    runtime,
    root,
    volume: 'agent',
    program: path,
    venv: 'venv',
    nodePrefix,
  });
  const finish = async (staging: string): Promise<void> => {
    if (adapter.finishesInstallOnStart) await trialStart(adapter, at(staging), backend, 'writable');
  };
  return at(await prepareStack(pinnedStack(adapter), { sandbox: backend.kind, announce, finish }));
}
