import { attempt, Refused } from '../core/answer.js';
import type { Exchange, Reply } from '../core/exchange.js';
import { isRequestFault } from '../core/faults.js';
import { FaultyCall } from '../core/faulty-call.js';
import type { JournalEntry } from '../core/journal.js';
import { subjectOf } from './methods/business-fields.js';
import { isQueryMethod, requireMethod } from './methods/table.js';
import { type Envelope, type UnsignedReply, unseal } from './protocols/envelope.js';
import { unknownResults } from './protocols/errors.js';
import { signAsAlipay, signAsAlipayInPool } from './signing.js';
import type { Simulation } from './simulation.js';

export function journalRequest({ core, subjects, trades }: Simulation, envelope: Envelope): JournalEntry {
  const params = envelope.content ?? {};
  return core.journal.begin({
    kind: 'request',
    operation: envelope.method,
    subject: subjects.of(envelope.method, params, subjectOf(params, trades)),
    protocol: envelope.protocol,
    params,
  });
}

/** Serves a call from the merchant's server. Faults strike only calls that are genuine. */
export function serveCall(simulation: Simulation, envelope: Envelope, exchange: Exchange): void {
  const entry = journalRequest(simulation, envelope);
  const { watchers } = simulation.core;
  watchers.tell({ kind: 'called', entry });
  const admission = attempt(() => admit(simulation, envelope));
  const call = new FaultyCall(exchange, entry, {
    run: () => (admission.ok ? attempt(() => ({ ok: true, fields: admission.run() })) : admission),
    encode: (answer, signature) => signReply(simulation, entry, envelope.draftReply(answer, signature)),
    unknownResults: unknownResults(admission.ok ? admission.systemErrorCode : undefined),
    onEnded: (reply) => watchers.tell({ kind: 'ended', entry, reply }),
  });
  const { operation, subject, params } = entry;
  // A capture or a charge is journalled under its hold or agreement, and answers to its own number too.
  const target = { operation, subject, params, alias: subjectOf(params, simulation.trades) };
  if (admission.ok) call.play(simulation.core.faults.strike(target, isRequestFault));
  else call.reply(admission);
}

/**
 * Only the answer to a query may be signed in the thread pool, and leave a moment later. Any other call can cause a
 * notification, which must not overtake its answer. A fault keeps its exact timing too.
 */
function signReply(
  { account, hasOwnProcess }: Simulation,
  { operation, fault }: JournalEntry,
  { covered, mode, complete }: UnsignedReply,
): Reply | Promise<Reply> {
  const isPlainQuery = isQueryMethod(operation) && fault === undefined && mode === 'valid';
  if (hasOwnProcess && isPlainQuery) return signAsAlipayInPool(account.keys, covered).then(complete);
  return complete(signAsAlipay(account.keys, covered, mode));
}

function admit(
  simulation: Simulation,
  envelope: Envelope,
): { ok: true; systemErrorCode?: string; run(): Record<string, unknown> } {
  const listed = requireMethod(envelope.method);
  const method = (envelope.protocol === 'v3' && listed.caller === 'wallet' && listed.overV3) || listed;
  const call = unseal(envelope, method);
  if (method.caller !== 'server') {
    throw new Refused(
      'isv.invalid-method',
      `${envelope.method} is for the buyer's ${method.caller}, not for a server.`,
    );
  }
  return { ok: true, systemErrorCode: method.systemErrorCode, run: () => method.run(call, simulation) };
}
