import which from 'which';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { isStackInstalled, stackLocation } from '../../sandbox/stacks.js';
import type { CliAdapter } from './adapter.js';
import { nodeProblem } from './newer-node.js';
import { pinnedStack } from './pinned.js';
import { describeNeed } from './trial-start.js';

/** Whether a CLI's pinned version could run now, and if not, what is missing. It installs and starts nothing. */
export async function cliState(
  adapter: CliAdapter,
  sandbox?: SandboxKind,
): Promise<{ ready: boolean; detail: string }> {
  const { name, needs } = adapter;
  const problem = await nodeProblem(adapter, sandbox);
  if (problem) return { ready: false, detail: problem };
  if (needs && sandbox !== 'docker' && !(await which(needs.program, { nothrow: true }))) {
    return { ready: false, detail: describeNeed(name, needs) };
  }
  const stack = pinnedStack(adapter);
  if (isStackInstalled(stack, sandbox)) return { ready: true, detail: stackLocation(stack, sandbox) };
  return { ready: false, detail: `Not installed yet. The first run with --agent ${name} installs it.` };
}
