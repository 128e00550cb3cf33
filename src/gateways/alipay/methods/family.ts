import { Refused } from '../../core/answer.js';
import type { ServerMethod } from './method.js';

/** Runs `action`, giving its refusals the codes of a family that has no `ACQ.` prefix. */
export function withoutPrefix<Result>(invalidCode: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const code = error.code === 'ACQ.INVALID_PARAMETER' ? invalidCode : error.code.replace(/^ACQ\./, '');
    throw new Refused(code, error.message);
  }
}

/** A server method of such a family. `invalidCode` is its word for an unusable field. */
export function unprefixedMethod(
  invalidCode: string,
  run: ServerMethod['run'],
  verb: ServerMethod['verb'] = 'POST',
): ServerMethod {
  return {
    caller: 'server',
    verb,
    systemErrorCode: 'SYSTEM_ERROR',
    run: (call, simulation) => withoutPrefix(invalidCode, () => run(call, simulation)),
  };
}
