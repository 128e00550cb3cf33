import {
  type FaultRules,
  type FaultTarget,
  isRequestFault,
  type RequestFault,
  type Strike,
} from '../core/faults.js';
import type { ApiRequest } from './api.js';

/** How often the official SDKs try again by default. */
const SDK_RETRIES = 2;

/**
 * Makes one hit of a rule reach the app, rather than vanish in its SDK's retries. An answer can tell the SDK
 * not to retry. Silence cannot, so it also strikes the retries, which are not counted as hits.
 */
export class RetryFaults {
  readonly #rules: FaultRules;
  readonly #awaited = new Map<string, { strike: Strike<RequestFault>; retriesLeft: number }>();

  constructor(rules: FaultRules) {
    this.#rules = rules;
  }

  strike(target: FaultTarget, request: ApiRequest, isFromSdk: boolean): Strike<RequestFault> | undefined {
    const awaited = this.#awaited.size > 0 ? this.#awaited.get(identityOf(request)) : undefined;
    if (awaited) {
      awaited.retriesLeft -= 1;
      if (awaited.retriesLeft === 0) this.#awaited.delete(identityOf(request));
      return awaited.strike;
    }
    const strike = this.#rules.strike(target, isRequestFault);
    if (strike && isFromSdk && isSilent(strike.fault)) {
      const identity = identityOf(request);
      this.#awaited.set(identity, { strike, retriesLeft: SDK_RETRIES });
      strike.onRemoval(() => {
        if (this.#awaited.get(identity)?.strike === strike) this.#awaited.delete(identity);
      });
    }
    return strike;
  }
}

function identityOf({ key, verb, path, form, idempotencyKey }: ApiRequest): string {
  return JSON.stringify([key, verb, path, form, idempotencyKey]);
}

function isSilent(fault: RequestFault): boolean {
  if (fault.kind === 'lost-reply')
    return fault.as === undefined || fault.as === 'hang' || fault.as === 'drop';
  return fault.kind === 'timeout';
}
