import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import type { GradingHost } from '../../contract/task.js';
import { Fault, messageOf } from '../../support/errors.js';
import { ActiveDisruption, type Disruption, type DisruptionRule } from './disruptions.js';
import { Journal, type JournalEntry, type RequestFilter } from './journal.js';
import { errorReply, Refusal, readRequest, type ServiceReply } from './messages.js';
import { assertWellFormed, findRoute, type ServiceHandler, type ServiceRoutes } from './routes.js';
import { Traffic } from './traffic.js';

const MAX_CONNECTIONS = 512;
/** Longer than clients keep an idle connection, so that none is closed just as the app reuses it. */
const IDLE_CONNECTION_MS = 120_000;

/** What a service needs of its surroundings. `startWorld` and `practiceWith` both hand one over. */
export type ServiceHost = Pick<GradingHost, 'seed' | 'onClose' | 'reportFault' | 'timelines'>;

/** A pack's own mock of something that the app calls. The app cannot reach its journal or its disruptions. */
export interface Service {
  readonly port: number;
  /** With no `/` at its end. */
  readonly url: string;
  /** The requests so far, oldest first. */
  requests(filter?: RequestFilter): JournalEntry[];
  /** Misbehaves from now on for the requests that fit. The oldest rule that fits wins. */
  disrupt(rule: DisruptionRule): Disruption;
  /** Shows the requests that fit in this check's timeline. `requests` and `disrupt` do so too. */
  follow(filter: RequestFilter): void;
}

/** Serves `routes` on loopback until the host closes. */
export async function startService(host: ServiceHost, routes: ServiceRoutes): Promise<Service> {
  assertWellFormed(routes);
  const responder = new Responder(host, routes);
  const server = createServer((incoming, outgoing) => void responder.respond(incoming, outgoing));
  server.maxConnections = MAX_CONNECTIONS;
  server.keepAliveTimeout = IDLE_CONNECTION_MS;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  host.onClose(() => {
    responder.stop();
    server.close();
    server.closeAllConnections();
  });
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    requests: (filter = {}) => responder.requests(filter),
    disrupt: (rule) => responder.disrupt(rule),
    follow: (filter) => responder.follow(filter),
  };
}

class Responder {
  readonly #host: ServiceHost;
  readonly #routes: ServiceRoutes;
  readonly #journal = new Journal();
  readonly #disruptions: ActiveDisruption[] = [];
  readonly #traffic: Traffic | undefined;
  #isStopped = false;

  constructor(host: ServiceHost, routes: ServiceRoutes) {
    this.#host = host;
    this.#routes = routes;
    this.#traffic = host.timelines && new Traffic(host.timelines);
  }

  follow(filter: RequestFilter): void {
    this.#assertKnown(filter);
    this.#traffic?.follow(filter);
  }

  requests(filter: RequestFilter): JournalEntry[] {
    this.follow(filter);
    return this.#journal.find(filter);
  }

  disrupt(rule: DisruptionRule): Disruption {
    this.follow(rule);
    const disruption = new ActiveDisruption(rule);
    this.#disruptions.push(disruption);
    return disruption;
  }

  stop(): void {
    this.#isStopped = true;
    for (const disruption of this.#disruptions) disruption.clear();
  }

  async respond(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    try {
      const reply = await this.#replyTo(incoming).catch(replyOfRefusal);
      if (reply) send(outgoing, reply);
      else outgoing.destroy();
    } catch (error) {
      const detail = `The pack's service broke on ${incoming.method} ${incoming.url}: ${messageOf(error)}`;
      this.#host.reportFault(new Fault('grader', detail, { cause: error }));
      outgoing.destroy();
    }
  }

  /** Undefined when the connection is to be dropped. */
  async #replyTo(incoming: IncomingMessage): Promise<ServiceReply | undefined> {
    const request = await readRequest(incoming);
    const match = findRoute(this.#routes, request.method, request.path);
    const param = match?.param ?? refuseUnknownRoute;
    const entry: JournalEntry = { ...request, param, route: match?.route, status: undefined };
    this.#journal.add(entry);
    this.#traffic?.noteRequest(entry);

    const disruption = this.#disruptions.find((candidate) => candidate.strikes(entry));
    const rule = disruption?.rule;
    if (rule?.effect === 'hang') {
      this.#traffic?.noteAnswer(entry, 'nothing (disruption: hang)');
      return void (await disruption?.cleared);
    }
    if (rule?.effect === 'delay') await delay(rule.ms, undefined, { ref: false });
    if (this.#isStopped) return undefined;

    const reply =
      rule?.effect === 'refuse'
        ? errorReply(rule.status ?? 503, 'The service cannot take this request now.')
        : await handle(match?.handler ?? refuseUnknownRoute, entry);
    entry.status = reply.status ?? 200;
    this.#traffic?.noteAnswer(entry, `HTTP ${entry.status}${rule ? ` (disruption: ${rule.effect})` : ''}`);
    return rule?.effect === 'lose-reply' ? undefined : reply;
  }

  /** A misspelt route would fit nothing, and a check that counts its requests could never fail. */
  #assertKnown({ route }: RequestFilter): void {
    if (route === undefined || Object.hasOwn(this.#routes, route)) return;
    throw new Error(`The service has no route "${route}". It has: ${Object.keys(this.#routes).join(', ')}.`);
  }
}

async function handle(handler: ServiceHandler, entry: JournalEntry): Promise<ServiceReply> {
  try {
    const reply = await handler(entry);
    if (!reply) throw new Error('its handler returned no reply');
    return reply;
  } catch (error) {
    return replyOfRefusal(error);
  }
}

function refuseUnknownRoute(): never {
  throw new Refusal(404, 'There is no such route.');
}

function replyOfRefusal(error: unknown): ServiceReply {
  if (error instanceof Refusal) return errorReply(error.status, error.message);
  throw error;
}

function send(outgoing: ServerResponse, { status = 200, json, text, headers }: ServiceReply): void {
  const body = json === undefined ? text : JSON.stringify(json);
  outgoing.setHeader('content-type', json === undefined ? 'text/plain; charset=utf-8' : 'application/json');
  outgoing.writeHead(status, headers).end(body);
}
