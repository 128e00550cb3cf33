import { Fault } from '../support/errors.js';
import type { SandboxBackend } from './sandbox.js';

/** A container's process 1 is gone. The engine and the code inside can both do that, and leave the same status. */
export class SandboxLost extends Fault {
  constructor(message: string) {
    super('sandbox', message);
  }
}

const EXCUSED_LOSSES = 2;

/**
 * The back end for another try, after tries that ended in `faults`. An engine's mishap does not strike the same work
 * time after time, so a further loss is the code's own. It could otherwise escape its score by staying ungraded.
 */
export function backendAfter(faults: readonly Fault[], backend: SandboxBackend): SandboxBackend {
  if (faults.filter((fault) => fault instanceof SandboxLost).length < EXCUSED_LOSSES) return backend;
  return { ...backend, open: (spec) => backend.open({ ...spec, answersForLoss: true }) };
}
