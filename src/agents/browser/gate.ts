// The browser's only way out. It is a SOCKS5 proxy, so one rule covers pages, redirects, workers and WebSockets alike.
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { splice } from '../../sandbox/ports.js';

export interface Reach {
  /** For each loopback port that may be asked for, the port that serves it. */
  routes: ReadonlyMap<number, number>;
  /** As `Practice.hosts`. */
  hosts: readonly string[];
}

export interface Address {
  host: string;
  port: number;
}

export type Dial = (address: Address) => Socket;

export interface Gate {
  url: string;
  close(): void;
}

const LOOPBACK_NAMES = ['localhost', '127.0.0.1'];
const HTTPS_PORT = 443;

const NO_AUTHENTICATION = Buffer.from([5, 0]);
/** Version 5, "connect", a reserved byte, and "by name", which is how Chromium gives every host. */
const CONNECT_BY_NAME = Buffer.from([5, 1, 0, 3]);
const GRANTED = Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
const REFUSED = Buffer.from([5, 2, 0, 1, 0, 0, 0, 0, 0, 0]);

/** Where a connection to this address really goes; undefined when it is out of reach. */
export function destinationOf({ host, port }: Address, { routes, hosts }: Reach): Address | undefined {
  if (LOOPBACK_NAMES.includes(host)) {
    const served = routes.get(port);
    return served === undefined ? undefined : { host: '127.0.0.1', port: served };
  }
  const isListed = hosts.some((pattern) =>
    pattern.startsWith('*.') ? host.endsWith(pattern.slice(1)) : host === pattern,
  );
  return isListed && port === HTTPS_PORT ? { host, port } : undefined;
}

export async function openGate(reach: () => Reach, dial: Dial = connect): Promise<Gate> {
  const sockets = new Set<Socket>();
  const track = (socket: Socket): Socket => {
    sockets.add(socket);
    return socket.on('error', () => {}).once('close', () => sockets.delete(socket));
  };

  async function admit(client: Socket): Promise<void> {
    await once(client, 'data');
    client.write(NO_AUTHENTICATION);
    const [request] = await once(client, 'data');
    const destination = destinationOf(parseRequest(request), reach());
    if (!destination) throw new Error('The address is out of reach.');
    const upstream = track(dial(destination));
    await once(upstream, 'connect');
    if (client.destroyed) upstream.destroy();
    client.write(GRANTED);
    splice(client, upstream);
  }

  const server = createServer((client) => admit(track(client)).catch(() => client.end(REFUSED)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `socks5://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

function parseRequest(request: Buffer): Address {
  const nameStart = CONNECT_BY_NAME.length + 1;
  if (!request.subarray(0, nameStart - 1).equals(CONNECT_BY_NAME)) throw new Error('Unsupported request.');
  const nameEnd = nameStart + request.readUInt8(nameStart - 1);
  return { host: request.toString('latin1', nameStart, nameEnd), port: request.readUInt16BE(nameEnd) };
}
