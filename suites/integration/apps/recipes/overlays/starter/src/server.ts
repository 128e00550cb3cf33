import { createApp } from './app.ts';
import { runChores } from './chores.ts';
import { settings } from './settings.ts';

createApp().listen(settings.port, '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`Ladle is at ${settings.baseUrl}`);
});

if (settings.choreIntervalMs > 0) {
  setInterval(() => runChores().catch(console.error), settings.choreIntervalMs);
}
