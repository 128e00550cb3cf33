import { once } from 'node:events';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { codeOf, messageOf, UsageError } from '../support/errors.js';

/** How a machine without IPv6 refuses `::1`. */
const NO_IPV6_CODES = ['EADDRNOTAVAIL', 'EAFNOSUPPORT'];

/** For each port that a solver may ask for, the port on the host's loopback that serves it. */
export function routesOf(
  ports: readonly number[] = [],
  aliases: ReadonlyMap<number, number> = new Map(),
): ReadonlyMap<number, number> {
  return new Map([...ports.map((port) => [port, port] as const), ...aliases]);
}

/** Carries bytes both ways, half-closes included. A failure of one socket ends both. */
export function splice(first: Socket, second: Socket): void {
  for (const [from, to] of [
    [first, second],
    [second, first],
  ] as const) {
    from.setNoDelay(true).pipe(to);
    from.on('error', () => to.destroy()).on('close', () => to.destroySoon());
  }
}

export interface Forwarding {
  close(): void;
}

/** Serves aliases on the host's own loopback. Throws a `UsageError` when one of their ports is taken. */
export async function forwardAliases(aliases: ReadonlyMap<number, number> = new Map()): Promise<Forwarding> {
  const servers: Server[] = [];
  const sockets = new Set<Socket>();
  const close = (): void => {
    for (const server of servers) server.close();
    for (const socket of sockets) socket.destroy();
  };
  const forward = (socket: Socket, port: number): void => {
    const upstream = connect({ port, host: '127.0.0.1', allowHalfOpen: true });
    for (const each of [socket, upstream]) sockets.add(each.once('close', () => sockets.delete(each)));
    splice(socket, upstream);
  };

  for (const [alias, port] of aliases) {
    // Both families, or `localhost` could lead to another program.
    for (const host of ['127.0.0.1', '::1']) {
      const server = createServer({ allowHalfOpen: true }, (socket) => forward(socket, port));
      try {
        await once(server.listen(alias, host), 'listening');
        servers.push(server);
      } catch (error) {
        if (host === '::1' && NO_IPV6_CODES.includes(codeOf(error) ?? '')) continue;
        close();
        throw listeningError(alias, error);
      }
    }
  }
  return { close };
}

function listeningError(port: number, cause: unknown): UsageError {
  if (codeOf(cause) !== 'EADDRINUSE') {
    return new UsageError(`The task needs port ${port}, which could not be opened: ${messageOf(cause)}.`);
  }
  return new UsageError(
    `The task needs port ${port}, which is in use. Stop the program that holds it; \`lsof -i :${port}\` names it.`,
  );
}
