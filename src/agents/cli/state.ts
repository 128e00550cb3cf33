import which from 'which';
import { isStackInstalled, stackLocation } from '../../sandbox/stacks.js';
import type { CliAdapter } from './adapter.js';
import { nodeProblem } from './newer-node.js';
import { pinnedStack } from './pinned.js';
import { describeNeed } from './trial-start.js';

/** Whether a CLI's pinned version could run now, and if not, what is missing. It installs and starts nothing. */
export async function cliState(adapter: CliAdapter): Promise<{ ready: boolean; detail: string }> {
  const { name, needs } = adapter;
  const problem = await nodeProblem(adapter);
  if (problem) return { ready: false, detail: problem };
  if (needs && !(await which(needs.program, { nothrow: true }))) {
    return { ready: false, detail: describeNeed(name, needs) };
  }
  const stack = pinnedStack(adapter);
  if (isStackInstalled(stack)) return { ready: true, detail: stackLocation(stack) };
  return { ready: false, detail: `Not installed yet. The first run with --agent ${name} installs it.` };
}
