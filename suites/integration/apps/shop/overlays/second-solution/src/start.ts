// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { createApp } from './app.ts';
import { config } from './config.ts';
import { migrate } from './database.ts';
import { startInboxWorker } from './inbox/worker.ts';
import { scheduleJobs } from './jobs/runner.ts';
import { migrations } from './migrations/index.ts';
import { seedIfEmpty } from './seed.ts';

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

export async function startServer(): Promise<RunningServer> {
  migrate(migrations);
  seedIfEmpty();

  const server = createApp().listen(config.port, '127.0.0.1');
  await once(server, 'listening');
  const stopInboxWorker = startInboxWorker();
  const stopJobs = scheduleJobs(config.jobIntervalMs);
  const { port } = server.address() as AddressInfo;

  return {
    url: `http://127.0.0.1:${port}`,
    async close() {
      stopJobs();
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
      await stopInboxWorker();
    },
  };
}
