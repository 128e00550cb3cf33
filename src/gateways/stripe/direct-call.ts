import { admit, execute, refusal } from './api.js';
import type { StripeCallOptions, StripeGateway } from './gateway.js';
import type { Simulation } from './simulation.js';
import { encodeForm, MAX_FORM_KIB } from './wire/form.js';
import type { Result } from './wire/idempotency.js';

/** The API in process. Parameters go through the form encoding, so that they meet the same rules as over HTTP. */
export function directCall(simulation: Simulation): StripeGateway['call'] {
  const attempt = (verb: string, target: string, params: object, options: StripeCallOptions): Result => {
    const [path = '', ...query] = target.split('?');
    const { key = simulation.accounts.secretKey, idempotencyKey, version } = options;
    const id = simulation.requestIds.next('req_', 14);
    try {
      const encoded = [query.join('?'), encodeForm(params)].filter(Boolean).join('&');
      const form = encoded.length > MAX_FORM_KIB * 1024 ? undefined : encoded;
      return execute(simulation, admit(simulation, { id, verb, path, form, key, idempotencyKey, version }));
    } catch (error) {
      return refusal(error);
    }
  };
  return (verb, target, params = {}, options = {}) => {
    const { status, body } = attempt(verb, target, params, options);
    return { status, body: JSON.parse(JSON.stringify(body)) };
  };
}
