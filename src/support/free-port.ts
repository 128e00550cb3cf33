import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** Below the ports that Linux and macOS by default give to any program that asks for one, and above those that browsers refuse. */
const FIRST_PORT = 12_000;
const LAST_PORT = 32_767;
const MAX_TRIES = 100;
const REMEMBERED_PORTS = 1000;

let recent: number[] = [];

/**
 * A loopback port for a program that will listen later. One from `listen(0)` would not do: while the program starts or
 * restarts, the system may give that port to another server, and the program would be blamed for not coming up.
 */
export async function freePort(): Promise<number> {
  for (let tries = 1; ; tries++) {
    const port = drawPort();
    const server = createServer();
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
      await once(server.close(), 'close');
      return port;
    } catch (error) {
      if (tries === MAX_TRIES) throw error;
    }
  }
}

function drawPort(): number {
  let port = randomInt(FIRST_PORT, LAST_PORT + 1);
  while (recent.includes(port)) port = randomInt(FIRST_PORT, LAST_PORT + 1);
  recent = [port, ...recent].slice(0, REMEMBERED_PORTS);
  return port;
}
