import type { IncomingMessage, ServerResponse } from 'node:http';
import type { JsonObject } from '../../support/json.js';
import type { AgentStop } from '../agent.js';
import { listOf, objectOf } from '../loose-json.js';
import { PROVIDERS } from '../providers.js';
import { Exchange } from './exchange.js';
import { guardRequest } from './guard.js';
import { forwardedHeaders, readBody } from './incoming.js';
import { makeCall } from './model-call.js';
import { Refusal } from './refusal.js';
import { FORMATS, type Route } from './routes.js';
import type { Session } from './session.js';
import type { Outgoing } from './upstream.js';

export interface Arrival {
  route: Route;
  request: IncomingMessage;
  response: ServerResponse;
  /** Called when the request has passed every check and goes to the model. */
  onAdmitted(): void;
  isWanted(): boolean;
}

const COUNT_TIMEOUT_MS = 60_000;
/** Far more than a context window holds. Recording them all would stall the other attempts. */
const MAX_ITEMS = 20_000;

/** Checks a request, records it and passes it on. Throws a `Refusal`, or a `Fault` that ends the attempt. */
export async function admit(session: Session, arrival: Arrival): Promise<void> {
  const { route, request, response } = arrival;
  const { sent, body } = await readGuarded(session, arrival);
  const outgoing = { route, headers: forwardedHeaders(request), body };
  if (route.purpose === 'count') return countTokens(session, outgoing, response);

  const { readRequest, conversationFields } = FORMATS[route.format];
  const items = readRequest(body);
  if (items.length > MAX_ITEMS)
    throw new Refusal(`The conversation has over ${MAX_ITEMS} parts. Shorten it.`, 413);
  const rest = Object.entries(body).filter(([field]) => !conversationFields.includes(field));
  // Before the limits are checked, so that the results of the last turn's tool calls are kept.
  session.recorder.addRequest(items, Object.fromEntries(rest));
  const stop = session.ending ?? limitReached(session);
  if (stop) {
    session.end(stop);
    throw new Refusal('This attempt has reached a limit and is over.');
  }

  arrival.onAdmitted();
  const continues = items.some(({ kind }) => kind === 'agent' || kind === 'result');
  await makeCall(session, {
    outgoing,
    traits: { offersTools: offersTools(body), continues },
    clientWantsUsage: objectOf(sent.stream_options).include_usage === true,
    response,
    isWanted: arrival.isWanted,
  });
}

async function readGuarded(
  { endpoint, service }: Session,
  { route, request }: Arrival,
): Promise<{ sent: JsonObject; body: JsonObject }> {
  let sent: JsonObject = {};
  try {
    const { formats } = PROVIDERS[endpoint.provider];
    if (!formats.includes(route.format)) {
      throw new Refusal(`${endpoint.name} does not speak ${route.format}. Use ${formats.join(' or ')}.`, 404);
    }
    sent = await readBody(request);
    return { sent, body: guardRequest(route.format, sent, endpoint.modelId) };
  } catch (error) {
    if (error instanceof Refusal && route.purpose === 'generate')
      service.refused(error.message, offersTools(sent));
    throw error;
  }
}

function offersTools(body: JsonObject): boolean {
  // For its newer models, Codex puts the tools in an item of the input.
  return [body, ...listOf(body.input).map(objectOf)].some(({ tools }) => listOf(tools).length > 0);
}

function limitReached({ clock, recorder, meter }: Session): AgentStop | undefined {
  if (clock.ranOut()) return { stoppedBy: 'time' };
  if (recorder.isFull()) return { stoppedBy: 'tokens', detail: 'It sent more text than a transcript holds.' };
  return meter.startCall();
}

async function countTokens(session: Session, outgoing: Outgoing, response: ServerResponse): Promise<void> {
  const exchange = new Exchange({
    endpoint: session.endpoint,
    outgoing,
    clientWantsUsage: true,
    response,
    silenceMs: COUNT_TIMEOUT_MS,
    signal: session.cancelled,
    onOutput: () => true,
  });
  await exchange.run();
  exchange.deliver();
}
