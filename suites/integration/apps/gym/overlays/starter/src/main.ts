import { serve } from '@hono/node-server';
import { runChores } from './chores.ts';
import { createApp } from './http.ts';
import { settings } from './settings.ts';

serve({ fetch: createApp().fetch, hostname: '127.0.0.1', port: settings.port }, ({ port }) => {
  console.log(`Northbank Athletic is open at http://127.0.0.1:${port}`);
});

if (settings.choreIntervalMs > 0) setInterval(runChores, settings.choreIntervalMs);
