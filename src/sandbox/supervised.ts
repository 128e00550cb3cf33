import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Fault } from '../support/errors.js';
import { CappedOutput } from './capped-output.js';
import { findDiskBreach } from './disk-watch.js';
import { bridge, type Channel, Link } from './inside/link.mjs';
import type { HostRequest, InsideRequest } from './inside/requests.mjs';
import type { Environment, Exit, Sandbox, SandboxProcess, SandboxSpec } from './sandbox.js';

/** An isolated supervisor, however it was launched. */
export interface Enclosure {
  readonly stream: Duplex;
  readonly baseEnv: Environment;
  readonly endedBecause: string | undefined;
  readonly fault?: Fault | undefined;
  volumePath(name: string): string;
  /** Resolves once none of its processes is left. */
  destroy(reason?: string): Promise<void>;
}

const KILLED: Exit = { code: null, signal: 'SIGKILL' };
/** Code inside can stop the supervisor, so no request to it is waited on for ever. */
const ANSWER_TIMEOUT_MS = 20_000;

/** The host's side of a sandbox that is run by a supervisor. */
export class SupervisedSandbox implements Sandbox {
  readonly #enclosure: Enclosure;
  /** The host's port for each port inside. */
  readonly #routes: Map<number, number>;
  readonly #link: Link;
  readonly #servers: Server[] = [];
  readonly #sockets = new Set<Socket>();
  readonly #closing = new AbortController();

  constructor(enclosure: Enclosure, routes: ReadonlyMap<number, number>) {
    this.#enclosure = enclosure;
    this.#routes = new Map(routes);
    this.#link = new Link(enclosure.stream, 'host', (channel, request) => this.#connectOut(channel, request));
  }

  /** False when the supervisor never answered. */
  async start(timeoutMs?: number): Promise<boolean> {
    return (await this.#ask({ kind: 'listen', ports: [...this.#routes.keys()] }, timeoutMs)) === 'done';
  }

  /** Ends the sandbox once it keeps too much on the host's disk. An install may take what it needs. */
  async limitDisk(spec: SandboxSpec): Promise<void> {
    const breach = spec.network ? undefined : await findDiskBreach(spec, this.#closing.signal);
    if (breach) await this.#enclosure.destroy(breach);
  }

  get endedBecause(): string | undefined {
    return this.#enclosure.endedBecause;
  }

  get fault(): Fault | undefined {
    return this.#enclosure.fault;
  }

  volumePath(name: string): string {
    return this.#enclosure.volumePath(name);
  }

  async exposePort(): Promise<number> {
    const server = createServer({ allowHalfOpen: true });
    this.#servers.push(server);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const { port } = server.address() as AddressInfo;
    server.on('connection', (socket) => this.#carry(socket, this.#open({ kind: 'connect', port })));
    return port;
  }

  async admitPort(port: number): Promise<void> {
    this.#routes.set(port, port);
    await this.#ask({ kind: 'listen', ports: [port] });
  }

  spawn(command: readonly string[], env: Environment = {}): SandboxProcess {
    const stdio = this.#open({ kind: 'pipe' });
    const stderr = this.#open({ kind: 'pipe' }).end();
    const control = this.#open({
      kind: 'spawn',
      command,
      env: { ...this.#enclosure.baseEnv, ...env },
      stdio: stdio.id,
      stderr: stderr.id,
    });
    const exited = readReply(control).then(parseExit);
    const kill = (): void => {
      control.write('kill');
      void this.#insistOn(exited);
    };
    return { stdin: stdio, stdout: stdio, stderr, exited, kill };
  }

  async killAll(): Promise<void> {
    await this.#ask({ kind: 'kill-all' });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    for (const server of this.#servers) server.close();
    await this.#enclosure.destroy();
    for (const socket of this.#sockets) socket.destroy();
  }

  #open(request: HostRequest): Channel {
    return this.#link.open(request);
  }

  #ask(request: HostRequest, timeoutMs?: number): Promise<string> {
    return this.#insistOn(readReply(this.#open(request)), timeoutMs);
  }

  async #insistOn<T>(answer: Promise<T>, timeoutMs: number = ANSWER_TIMEOUT_MS): Promise<T> {
    const timer = setTimeout(() => this.#enclosure.destroy('it stopped answering'), timeoutMs);
    try {
      return await answer;
    } finally {
      clearTimeout(timer);
    }
  }

  #connectOut(channel: Channel, request: unknown): void {
    const asked = (request as InsideRequest | null)?.port;
    const port = asked === undefined ? undefined : this.#routes.get(asked);
    if (port === undefined) channel.destroy();
    else this.#carry(connect({ port, host: '127.0.0.1', allowHalfOpen: true }), channel);
  }

  #carry(socket: Socket, channel: Channel): void {
    this.#sockets.add(socket);
    socket.once('close', () => this.#sockets.delete(socket));
    bridge(socket, channel);
  }
}

function readReply(channel: Channel): Promise<string> {
  const reply = new CappedOutput(1024);
  channel.on('data', (data: Buffer) => reply.write(data));
  return new Promise((resolve) => {
    channel.once('end', () => channel.destroy());
    channel.once('close', () => resolve(reply.text()));
  });
}

/** A command whose sandbox died under it has no exit to report. */
function parseExit(reply: string): Exit {
  try {
    const { code, signal } = JSON.parse(reply);
    return { code: Number.isInteger(code) ? code : null, signal: typeof signal === 'string' ? signal : null };
  } catch {
    return KILLED;
  }
}
