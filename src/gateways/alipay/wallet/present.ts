import { attempt, outcomeOf, type Refusal, Refused } from '../../core/answer.js';
import { requireMethod } from '../methods/table.js';
import { unseal } from '../protocols/envelope.js';
import { formEnvelope } from '../protocols/form.js';
import { decodeForm } from '../protocols/form-encoding.js';
import { journalRequest } from '../server-call.js';
import type { Fields } from '../signing.js';
import type { Simulation } from '../simulation.js';
import type { Prompt } from './prompt.js';

export type Presentation = { ok: true; method: string; prompt: Prompt } | Refusal;

/** The parameters under which links carry a signed string. */
const LINK_PARAMETERS = ['orderStr', 'sign_params', 'signParams', 'url'];
const MAX_LINK_DEPTH = 3;

/** The signed parameters in an order string, or in an `alipays://` or web link that carries one. */
export function signedParameters(text: string, depth = 0): Fields {
  const isLink = /^[a-z]+:\/\//i.test(text);
  const parameters = decodeForm(isLink ? text.slice(text.indexOf('?') + 1) : text);
  const inner = LINK_PARAMETERS.map((name) => parameters[name]).find(Boolean);
  if (inner && !('method' in parameters) && depth < MAX_LINK_DEPTH) return signedParameters(inner, depth + 1);
  return parameters;
}

/** The one way into the wallet for whatever a merchant signed locally. Its method decides what is asked. */
export function presentSigned(simulation: Simulation, parameters: Fields): Presentation {
  const envelope = formEnvelope(simulation.account, parameters);
  const entry = journalRequest(simulation, envelope);
  const result: Presentation = attempt(() => {
    const method = requireMethod(envelope.method);
    if (method.caller !== 'wallet') {
      throw new Refused('isv.invalid-method', `${envelope.method} is not something that the wallet opens.`);
    }
    return {
      ok: true,
      method: envelope.method,
      prompt: method.present(unseal(envelope, method), simulation),
    };
  });
  entry.outcome = outcomeOf(result);
  entry.applied = entry.outcome;
  if (!result.ok) entry.detail = result.message;
  return result;
}
