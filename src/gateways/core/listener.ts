import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { codeOf, UsageError } from '../../support/errors.js';

export interface Listener {
  url: string;
  port: number;
  /** Also cuts open connections, since some are hanging on purpose. */
  close(): Promise<void>;
}

const ADDRESS = '127.0.0.1';
// A payment link carries a whole signed order in its query.
const MAX_HEADER_BYTES = 64 * 1024;
// Longer than clients keep idle sockets, so that none reuses a socket just as we close it.
const KEEP_ALIVE_MS = 65_000;

export async function listenOnLoopback(port: number, handler: RequestListener): Promise<Listener> {
  if (!Number.isInteger(port) || port < 0 || port > 65_535) {
    throw new UsageError(`${port} is not a port. Give a number up to 65535, or 0 for any free port.`);
  }
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES, keepAliveTimeout: KEEP_ALIVE_MS }, handler);
  try {
    await once(server.listen(port, ADDRESS), 'listening');
  } catch (error) {
    const code = codeOf(error);
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw error;
    const problem = code === 'EADDRINUSE' ? 'is already in use' : 'needs privileges that this user lacks';
    throw new UsageError(`Port ${port} ${problem}. Choose another, or 0 for any free port.`);
  }
  const boundPort = (server.address() as AddressInfo).port;
  return {
    url: `http://${ADDRESS}:${boundPort}`,
    port: boundPort,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
