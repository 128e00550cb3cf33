import { createApp } from './app.ts';
import { runHousekeeping } from './services/housekeeping.ts';
import { settings } from './settings.ts';

createApp().listen(settings.port, '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`The till is at http://127.0.0.1:${settings.port}`);
});

function scheduleHousekeeping(): void {
  setTimeout(() => runHousekeeping().then(scheduleHousekeeping), settings.jobIntervalMs);
}

if (settings.jobIntervalMs > 0) scheduleHousekeeping();
