import { bubblewrap } from './bubblewrap/backend.js';
import { engineCandidates, findEngine } from './container/engine.js';
import type { SandboxKind } from './sandbox.js';

let chosen: Promise<SandboxKind> | undefined;
let unsaidNotice: string | undefined;

/**
 * bubblewrap, or containers where only they can run. Where neither can it is still bubblewrap, whose problem the
 * user then hears of: it is never `none`.
 */
export function defaultSandbox(): Promise<SandboxKind> {
  chosen ??= choose();
  return chosen;
}

async function choose(): Promise<SandboxKind> {
  if ((await engineCandidates()).length === 0 || !(await bubblewrap.problem())) return 'bubblewrap';
  const engine = await findEngine().catch(() => undefined);
  // Off Linux, an engine that is not running is the one problem that can be fixed.
  if (!engine && process.platform === 'linux') return 'bubblewrap';
  unsaidNotice = 'bubblewrap cannot run here, so the sandbox is a container (--sandbox docker).';
  return 'docker';
}

/** Says once that containers stand in for bubblewrap. Not when choosing, since a config file may yet overrule that. */
export function announceDefault(kindInUse: SandboxKind, announce: (message: string) => void): void {
  if (kindInUse !== 'docker' || !unsaidNotice) return;
  announce(unsaidNotice);
  unsaidNotice = undefined;
}
