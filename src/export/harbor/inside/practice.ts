// The sidecar: a task's practice services and browser tools, on the loopback that it shares with the agent.
import { createServer } from 'node:http';
import { serveBrowserTools } from '../../../agents/browser/mcp.js';
import { practiceBrowser } from '../../../run/workbench.js';
import { forwardAliases } from '../../../sandbox/ports.js';
import { quoteForShell } from '../../../support/shell.js';
import { PORTS } from '../layout.js';
import { loadExportedTask } from './exported-task.js';

const { task, settings } = await loadExportedTask();
const practice = await task.startPractice?.(settings.seed);
await forwardAliases(practice?.aliases);
const env = { ...practice?.connect(PORTS.app) };
if (task.offersBrowser) {
  const browser = practiceBrowser(practice, () => PORTS.app);
  env.PAYGYM_MCP_URL = (await serveBrowserTools(browser, { port: PORTS.browserTools })).url;
}

const script = Object.entries(env)
  .map(([name, value]) => `export ${name}=${quoteForShell(value)}\n`)
  .join('');
// Last, because the task's health check takes an answer to mean that everything is up.
createServer((_request, response) => response.end(script)).listen(PORTS.settings, '127.0.0.1');
// A container's first process ignores a signal that it has no handler for.
process.on('SIGTERM', () => process.exit());
