// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type GradingHost, type Service, type StartedApp, startApp, startService } from 'paygym';
import { Scriptline } from '../../../scriptline/scriptline.js';

/** A running solution, and the Scriptline that it talks to. */
export interface World extends StartedApp {
  host: GradingHost;
  scriptline: Scriptline;
  service: Service;
}

export async function startWorld(host: GradingHost): Promise<World> {
  const scriptline = new Scriptline();
  const service = await startService(host, scriptline.routes);
  const launch = { command: 'node src/main.js', ...scriptline.accessAt(service) };
  return { ...(await startApp(host, launch)), host, scriptline, service };
}

/** Its answer is not judged: the checks look at what it leaves behind. */
export async function runHousekeeping({ app }: World): Promise<void> {
  await app.client.request('POST', '/api/housekeeping', { json: {} });
}
