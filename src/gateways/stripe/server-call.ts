// The API over HTTP: headers, the journal and the request faults.
import type { IncomingHttpHeaders } from 'node:http';
import { clip } from '../../support/text.js';
import type { Answer } from '../core/answer.js';
import type { Exchange, HttpReply, HttpRequest } from '../core/exchange.js';
import { FaultyCall } from '../core/faulty-call.js';
import {
  type Admission,
  type ApiRequest,
  admit,
  errorOf,
  execute,
  type Outcome,
  refusal,
  subjectOfCall,
} from './api.js';
import { faultError, UNKNOWN_RESULTS } from './fault-errors.js';
import type { Simulation } from './simulation.js';
import { invalidRequest, notSimulated } from './wire/errors.js';
import { matchEndpoint } from './wire/router.js';
import { CURRENT_VERSION } from './wire/version-name.js';

/** Faults pass a refusal on as it is, so the real status and body can travel with it. */
type ApiAnswer = Answer & { outcome?: Outcome };

export function serveCall(simulation: Simulation, exchange: Exchange): void {
  const request = readRequest(simulation, exchange.request);
  let admission: Admission;
  try {
    assertSimulated(exchange.request);
    admission = admit(simulation, request);
  } catch (error) {
    refuse(simulation, exchange, request, refusal(error));
    return;
  }
  serveAdmitted(simulation, exchange, admission);
}

function serveAdmitted(simulation: Simulation, exchange: Exchange, admission: Admission): void {
  const { request, endpoint, call, idempotencyKey } = admission;
  const entry = simulation.core.journal.begin({
    kind: 'request',
    operation: endpoint.operation,
    subject: subjectOfCall(admission),
    params: call.params,
  });
  if (idempotencyKey) entry.idempotencyKey = idempotencyKey;
  const { watchers } = simulation.core;
  watchers.tell({ kind: 'called', entry });
  const isFromSdk = exchange.request.headers['user-agent']?.startsWith('Stripe/') ?? false;
  const strike = simulation.faults.strike(entry, request, isFromSdk);
  const fault = strike?.fault;

  // Calls run at once, so a key is in flight only while a fault holds its request.
  const isHeld = fault?.kind === 'hold' && fault.at === 'request';
  const vacateKey =
    isHeld && idempotencyKey ? call.account.idempotencyKeys.occupy(idempotencyKey) : undefined;
  const faultyCall = new FaultyCall(
    fault && fault.kind !== 'hold' ? withoutRetries(exchange) : exchange,
    entry,
    {
      run() {
        vacateKey?.();
        const answer = toAnswer(execute(simulation, admission));
        if (answer.ok && endpoint.operation.endsWith('.create')) entry.made = String(answer.fields.id);
        return answer;
      },
      onEnded: (reply) => watchers.tell({ kind: 'ended', entry, reply }),
      encode: (answer) => toReply(request, toOutcome(answer)),
      unknownResults: UNKNOWN_RESULTS,
    },
  );
  faultyCall.play(strike);
}

function refuse({ core }: Simulation, exchange: Exchange, request: ApiRequest, outcome: Outcome): void {
  const { verb, path, form } = request;
  const operation = matchEndpoint(verb, path)?.endpoint.operation ?? `${verb} ${clip(path, 200)}`;
  const params = form ? { form: clip(form, 2000) } : {};
  const entry = core.journal.begin({ kind: 'request', operation, subject: undefined, params });
  const error = errorOf(outcome);
  entry.outcome = error?.code ?? error?.type ?? 'ok';
  entry.detail = error?.message;
  exchange.send(toReply(request, outcome));
}

function readRequest(
  { requestIds }: Simulation,
  { verb, path, query, body, headers }: HttpRequest,
): ApiRequest {
  return {
    id: requestIds.next('req_', 14),
    verb,
    path,
    form: body && query ? `${query}&${body}` : body === '' ? query : body,
    key: readKey(headers),
    idempotencyKey: headers['idempotency-key']?.toString(),
    // Preview features follow the version, after a semicolon.
    version: headers['stripe-version']?.toString().split(';')[0],
  };
}

function readKey({ authorization = '' }: IncomingHttpHeaders): string | undefined {
  const [, scheme = '', credentials] = /^(bearer|basic) +(.+)$/i.exec(authorization) ?? [];
  if (credentials === undefined || scheme.toLowerCase() === 'bearer') return credentials;
  return Buffer.from(credentials, 'base64').toString('utf8').split(':')[0];
}

function assertSimulated({ path, headers, body }: HttpRequest): void {
  if (headers['stripe-account'] || headers['stripe-context'])
    throw notSimulated('Acting for another account');
  const type = headers['content-type']?.toLowerCase();
  if (body && type && path.startsWith('/v1/') && !type.startsWith('application/x-www-form-urlencoded')) {
    throw invalidRequest(`Send parameters as application/x-www-form-urlencoded, not as ${type}.`);
  }
}

function withoutRetries(exchange: Exchange): Exchange {
  const send = (reply: HttpReply): void => {
    exchange.send({ ...reply, headers: { ...reply.headers, 'stripe-should-retry': 'false' } });
  };
  return { ...exchange, send };
}

function toAnswer(outcome: Outcome): ApiAnswer {
  const error = errorOf(outcome);
  if (error) return { ok: false, code: error.code ?? error.type, message: error.message, outcome };
  return { ok: true, fields: outcome.body as Record<string, unknown>, outcome };
}

function toOutcome(answer: ApiAnswer): Outcome {
  if (answer.outcome) return answer.outcome;
  return answer.ok ? { status: 200, body: answer.fields } : refusal(faultError(answer));
}

function toReply(request: ApiRequest, { status, body, replayOf }: Outcome): HttpReply {
  const headers: Record<string, string> = {
    'content-type': 'application/json',
    'request-id': request.id,
    'stripe-version': request.version || CURRENT_VERSION,
  };
  if (request.idempotencyKey) headers['idempotency-key'] = request.idempotencyKey;
  if (replayOf) {
    headers['idempotent-replayed'] = 'true';
    headers['original-request'] = replayOf;
  }
  return { status, headers, body: `${JSON.stringify(body, null, 2)}\n` };
}
