import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import { Fault, messageOf } from '../../support/errors.js';
import { clip } from '../../support/text.js';
import type { AgentJob, AgentStop } from '../agent.js';
import type { RetryPolicy } from '../builtin/retry.js';
import type { Endpoint } from '../endpoint.js';
import { Meter } from '../meter.js';
import type { ModelAccess } from '../program.js';
import { PROVIDERS } from '../providers.js';
import { admit } from './admission.js';
import { offeredKeys } from './incoming.js';
import { Refusal } from './refusal.js';
import { FORMATS, findRoute, isModelList, modelList, type Route } from './routes.js';
import { Session } from './session.js';

/** Further requests wait. Limits are checked between calls, so this bounds how far they can be passed. */
const MAX_PARALLEL_CALLS = 8;
const MAX_CONNECTIONS = 256;
/** How long a reply that nobody reads any more is still awaited, for the usage at its end. */
const ABANDONED_WAIT_MS = 30_000;
const DEADLINE_POLL_MS = 100;

/** One attempt's way to its model. It runs outside the sandbox and alone holds the real key. */
export class ModelProxy {
  /** What the program authenticates with. Other programs on this machine can reach loopback too. */
  readonly #key = `paygym-${randomBytes(16).toString('hex')}`;
  readonly #job: AgentJob;
  readonly #session: Session;
  readonly #server: Server;
  readonly #slots = pLimit(MAX_PARALLEL_CALLS);
  /** The calls that have gone to the model and are not yet on the books. */
  readonly #calls = new Map<ServerResponse, Promise<void>>();
  #deadline: NodeJS.Timeout | undefined;
  #closedAtMs = Number.POSITIVE_INFINITY;
  #wasCalled = false;

  static async start(job: AgentJob, endpoint: Endpoint, retry?: Partial<RetryPolicy>): Promise<ModelProxy> {
    const proxy = new ModelProxy(job, new Session(job, endpoint, await Meter.open(job, endpoint), retry));
    await once(proxy.#server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  private constructor(job: AgentJob, session: Session) {
    this.#job = job;
    this.#session = session;
    this.#server = createServer((request, response) => void this.#handle(request, response));
    this.#server.maxConnections = MAX_CONNECTIONS;
    // A tool can run for minutes between two requests, and a request may wait that long for its turn.
    this.#server.keepAliveTimeout = 0;
    this.#server.requestTimeout = 0;
    job.signal.addEventListener('abort', this.#interrupt);
  }

  get port(): number {
    return (this.#server.address() as AddressInfo).port;
  }

  get wasCalled(): boolean {
    return this.#wasCalled;
  }

  access(): ModelAccess {
    return {
      origin: `http://127.0.0.1:${this.port}`,
      key: this.#key,
      modelId: this.#session.endpoint.modelId,
    };
  }

  /** Starts the agent's clock. The signal aborts when the program must stop: at a limit, or after a fault. */
  begin(): AbortSignal {
    this.#session.clock.restart();
    this.#watchDeadline();
    return this.#session.ended;
  }

  /** Takes no more requests, and waits until the calls in progress are on the books. */
  async close(): Promise<void> {
    clearTimeout(this.#deadline);
    this.#closedAtMs = Math.min(this.#closedAtMs, performance.now());
    this.#server.close();
    this.#server.closeAllConnections();
    await Promise.all(this.#calls.values());
    this.#session.cancel();
    this.#job.signal.removeEventListener('abort', this.#interrupt);
  }

  /** Why the work ended, given how the program itself ended. Throws a `Fault` if it must not be graded. */
  conclude(own: AgentStop): AgentStop {
    const { ending, service, endpoint } = this.#session;
    if (ending instanceof Fault) throw ending;
    const isAtLimit = ending !== undefined && ending.stoppedBy !== 'error' && ending.stoppedBy !== 'time';
    const fault = isAtLimit ? undefined : (service.outageFault() ?? service.refusalFault());
    if (fault) throw fault;
    const stop = ending ?? own;
    if (this.#wasCalled || isAtLimit) return stop;
    if (stop.stoppedBy === 'agent') return { ...stop, detail: `The program never called ${endpoint.name}.` };
    // A score would be put down to a model that never saw the task.
    const cause = stop.detail ?? 'It ran out of time.';
    throw new Fault('model-api', `The program ended before it called ${endpoint.name}. ${cause}`);
  }

  readonly #interrupt = (): void => this.#session.cancel();

  /** While the program waits for the provider, the call decides: its time may yet be given back. */
  #watchDeadline(): void {
    const { clock } = this.#session;
    const isWaiting = [...this.#calls.keys()].some((response) => !response.destroyed);
    if (clock.ranOut() && !isWaiting) this.#session.end({ stoppedBy: 'time' });
    else this.#deadline = setTimeout(() => this.#watchDeadline(), clock.leftMs() || DEADLINE_POLL_MS);
  }

  async #handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { endpoint } = this.#session;
    const [path = '', search] = (request.url ?? '').split('?');
    const query = new URLSearchParams(search);
    const route = request.method === 'POST' ? findRoute(path, query, endpoint.modelId) : undefined;
    const { errorBody } = FORMATS[route?.format ?? PROVIDERS[endpoint.provider].formats[0] ?? 'chat'];
    const refuse = (status: number, message: string): void =>
      sendJson(response, status, errorBody(status, `paygym's model proxy: ${message}`));

    if (!offeredKeys(request, query).includes(this.#key))
      return refuse(401, 'Use the key that you were given.');
    if (request.method === 'GET' && isModelList(path))
      return sendJson(response, 200, modelList(endpoint.modelId));
    try {
      if (!route) throw new Refusal(`${request.method} ${clip(path, 200)} is not served.`, 404);
      await this.#slots(() => this.#serve(route, request, response));
    } catch (error) {
      if (error instanceof Refusal && !this.#isClosed()) {
        const note = `The proxy refused a request. ${error.message}`;
        if (route) this.#session.noteRefusal(note);
        else this.#session.noteUnserved(note);
      }
      request.resume();
      if (error instanceof Refusal) refuse(error.status, error.message);
      else response.destroy();
    }
  }

  async #serve(route: Route, request: IncomingMessage, response: ServerResponse): Promise<void> {
    await this.#awaitAbandoned();
    if (response.destroyed || this.#isClosed()) return;
    const served: Promise<void> = admit(this.#session, {
      route,
      request,
      response,
      onAdmitted: () => {
        this.#wasCalled = true;
        this.#calls.set(
          response,
          served.catch(() => {}),
        );
      },
      isWanted: () => performance.now() < this.#closedAtMs + ABANDONED_WAIT_MS,
    }).catch((error: unknown) => {
      if (!(error instanceof Refusal) && !this.#session.cancelled.aborted) this.#session.end(faultOf(error));
      throw error;
    });
    await served.finally(() => this.#calls.delete(response));
  }

  /** Otherwise a program could stay ahead of its bill by hanging up. */
  async #awaitAbandoned(): Promise<void> {
    const abandoned = [...this.#calls].filter(([response]) => response.destroyed).map(([, call]) => call);
    if (abandoned.length === 0) return;
    await Promise.race([Promise.all(abandoned), delay(ABANDONED_WAIT_MS, undefined, { ref: false })]);
  }

  #isClosed(): boolean {
    return Number.isFinite(this.#closedAtMs);
  }
}

function faultOf(error: unknown): Fault {
  if (error instanceof Fault) return error;
  return new Fault('grader', `The model proxy failed: ${messageOf(error)}`, { cause: error });
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
