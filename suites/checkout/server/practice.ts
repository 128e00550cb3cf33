// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Fault, type Practice } from 'paygym';
import type { Challenge, SessionParams } from '../challenge.js';
import { CHALLENGE_PORT, type Venue } from '../venue.js';
import { PRACTICE_ENV } from '../workspace.js';
import { siteOf } from './routes.js';

/** On any free port, because several attempts run at once and each knows its own site as 4242. */
export async function serveChallenges(challenges: readonly Challenge[], venue: Venue): Promise<Practice> {
  const open = await venue.open();
  // For each challenge that has been asked for: null once it was shown, or else why it was not.
  const failures = new Map<SessionParams, string | null>();
  const createHiddenSession = async (params: SessionParams): Promise<string> => {
    try {
      const clientSecret = await open.createHiddenSession(params);
      failures.set(params, null);
      return clientSecret;
    } catch (error) {
      if (!failures.has(params)) failures.set(params, (error as Error).message);
      throw error;
    }
  };
  const site = siteOf(challenges, { ...open, createHiddenSession });
  const listener = getRequestListener(site.fetch, { overrideGlobalObjects: false });
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    ports: open.ports,
    aliases: new Map([[CHALLENGE_PORT, port]]),
    ...(open.hosts && { hosts: open.hosts }),
    connect: () => PRACTICE_ENV,
    fault() {
      const cause = [...failures.values()].find((failure) => failure !== null);
      return cause ? new Fault('grader', `A challenge was never shown to the solver. ${cause}`) : undefined;
    },
    async close() {
      server.close();
      server.closeAllConnections();
      await open.close();
    },
  };
}
