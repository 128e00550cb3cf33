import { serve } from '@hono/node-server';
import { createApp } from './app.ts';
import { scheduleJobs } from './jobs.ts';
import { settings } from './platform/settings.ts';

const app = createApp();

serve({ fetch: app.fetch, port: settings.port, hostname: '127.0.0.1' }, () => {
  console.log(`Nightbell is at ${settings.baseUrl}`);
});
scheduleJobs();
