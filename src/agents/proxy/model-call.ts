import type { ServerResponse } from 'node:http';
import { Fault } from '../../support/errors.js';
import type { JsonObject } from '../../support/json.js';
import type { Failure } from '../builtin/failure.js';
import { type CallUsage, CHARACTERS_PER_TOKEN } from '../usage.js';
import { Exchange, type Outcome } from './exchange.js';
import { type Reply, textOf } from './formats/format.js';
import { guardRequest } from './guard.js';
import { FORMATS, plainRoute } from './routes.js';
import type { CallTraits } from './service-record.js';
import type { Session } from './session.js';
import { type Outgoing, send } from './upstream.js';

export interface ModelCall {
  outgoing: Outgoing;
  traits: CallTraits;
  clientWantsUsage: boolean;
  response: ServerResponse;
  /** False once the rest of a reply is no longer worth waiting for. */
  isWanted(): boolean;
}

interface Try {
  exchange: Exchange;
  outcome: Outcome;
  startedMs: number;
  /** The model was still writing when the program left or was stopped, so a later failure did it no harm. */
  outlivedProgram: boolean;
}

/** Statuses that may be about the account or the server, but that a request can also bring on itself. */
const AMBIGUOUS_STATUSES: readonly unknown[] = [403, 404, 500];
const CONTROL_TIMEOUT_MS = 60_000;

/** Sees one admitted request through, and decides whose doing a failure is. Throws a `Fault` for one that lasts. */
export async function makeCall(session: Session, call: ModelCall): Promise<void> {
  const { meter, recorder, service, clock } = session;
  const firstStartedMs = performance.now();
  let answersAtHangUp = Number.POSITIVE_INFINITY;
  call.response.once('close', () => {
    answersAtHangUp = service.answersLike(call.traits);
  });
  const { last, fault } = await tryUntilSettled(session, call);
  const { exchange, outcome } = last;
  const estimate = (): CallUsage => estimateUsage(call.outgoing.body, exchange.reply());

  if (outcome.kind === 'answered') {
    recorder.addReply(exchange.reply(), meter.charge(exchange.reply().usage, estimate));
    if (!call.response.destroyed) service.answered(call.traits);
    exchange.deliver();
    return;
  }
  // The provider bills a reply that nobody waited for, but its usage comes only at the end.
  if (outcome.kind !== 'failed' || last.outlivedProgram) {
    recorder.addReply({ ...exchange.reply(), usage: undefined }, meter.charge(undefined, estimate));
    call.response.destroy();
    return;
  }

  meter.cancelCall();
  // The program stopped waiting for this call, and has got on without it.
  if (service.answersLike(call.traits) > answersAtHangUp) return;
  const { failure } = outcome;
  if (await isOwnDoing(session, call, failure, { isFinal: !exchange.hasOutput })) {
    clock.forfeit(last.startedMs - firstStartedMs);
    service.refused(failure.description, call.traits.offersTools);
    session.noteRefusal(`${session.endpoint.name} refused a request (${failure.description}).`);
  } else {
    const lasting = fault ?? session.retrier.refusal(failure);
    if (lasting) throw lasting;
    clock.refund(performance.now() - last.startedMs);
    recorder.addNote(`${session.endpoint.name} failed (${failure.description}).`);
    if (service.failed(failure.description, call.traits) > session.policy.retries)
      throw service.outageFault();
  }
  exchange.deliverFailure();
}

/** Retries for as long as the program is waiting and has seen nothing. */
async function tryUntilSettled(session: Session, call: ModelCall): Promise<{ last: Try; fault?: Fault }> {
  let last: Try | undefined;
  try {
    await session.retrier.call(async (silenceMs) => {
      if (last && call.response.destroyed) return;
      last = await tryOnce(session, call, silenceMs);
      const { outcome, exchange } = last;
      if (outcome.kind !== 'failed' || exchange.hasOutput || call.response.destroyed) return;
      if (['outage', 'silence', 'unreachable'].includes(outcome.failure.kind)) throw outcome.error;
    });
  } catch (error) {
    if (last && error instanceof Fault) return { last, fault: error };
    throw error;
  }
  session.cancelled.throwIfAborted();
  if (!last) throw new Error('The retrier made no request.');
  return { last };
}

async function tryOnce(session: Session, call: ModelCall, silenceMs: number): Promise<Try> {
  const startedMs = performance.now();
  let outlivedProgram = false;
  const exchange = new Exchange({
    ...call,
    endpoint: session.endpoint,
    silenceMs,
    signal: session.cancelled,
    onOutput() {
      // Only output shows that the call is healthy. A deadline that passes in silence may be the provider's doing.
      if (!call.response.destroyed && session.clock.ranOut()) session.end({ stoppedBy: 'time' });
      outlivedProgram = call.response.destroyed || session.ending !== undefined;
      return call.isWanted();
    },
  });
  const outcome = await exchange.run();
  return { exchange, outcome, startedMs, outlivedProgram };
}

async function isOwnDoing(
  session: Session,
  call: ModelCall,
  { kind, status }: Failure,
  { isFinal }: { isFinal: boolean },
): Promise<boolean> {
  if (kind === 'context-full' || kind === 'request-refused') return true;
  // Before its first reply the model can have provoked nothing.
  if (!isFinal || kind === 'no-credit' || !session.service.hasAnswered()) return false;
  return AMBIGUOUS_STATUSES.includes(status) && (await answersControlRequest(session, call));
}

/** A provider that answers a plain request is up, and takes the key. Then the failure lay in the other request. */
async function answersControlRequest(
  { endpoint, cancelled }: Session,
  { outgoing }: ModelCall,
): Promise<boolean> {
  const { format } = outgoing.route;
  const control = {
    route: plainRoute(format, endpoint.modelId),
    headers: {},
    body: guardRequest(format, FORMATS[format].controlRequest, endpoint.modelId),
  };
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), CONTROL_TIMEOUT_MS);
  try {
    return (await send(endpoint, control, AbortSignal.any([cancelled, timeout.signal]))).ok;
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
    timeout.abort();
  }
}

function estimateUsage(body: JsonObject, reply: Reply): CallUsage {
  const tokensIn = (value: unknown): number => Math.ceil(textOf([{ value }]).length / CHARACTERS_PER_TOKEN);
  return {
    inputTokens: reply.usage?.inputTokens || tokensIn(body),
    outputTokens: tokensIn([reply.texts, reply.reasoning, reply.toolCalls]),
    cachedTokens: reply.usage?.cachedTokens ?? 0,
  };
}
