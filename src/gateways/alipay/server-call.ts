import { attempt, Refused } from '../core/answer.js';
import type { Exchange } from '../core/exchange.js';
import { isRequestFault } from '../core/faults.js';
import { FaultyCall } from '../core/faulty-call.js';
import type { JournalEntry } from '../core/journal.js';
import { subjectOf } from './methods/business-fields.js';
import { requireMethod } from './methods/table.js';
import { type Envelope, unseal } from './protocols/envelope.js';
import { unknownResults } from './protocols/errors.js';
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
    encode: envelope.encode,
    unknownResults: unknownResults(admission.ok ? admission.systemErrorCode : undefined),
    onEnded: (reply) => watchers.tell({ kind: 'ended', entry, reply }),
  });
  // A capture or a charge is journalled under its hold or agreement, and answers to its own number too.
  const target = { ...entry, alias: subjectOf(entry.params, simulation.trades) };
  if (admission.ok) call.play(simulation.core.faults.strike(target, isRequestFault));
  else call.reply(admission);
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
