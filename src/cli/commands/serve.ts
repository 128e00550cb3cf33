import { Command } from 'commander';
import { serveBrowserTools } from '../../agents/browser/mcp.js';
import type { Practice } from '../../contract/task.js';
import { liveTask } from '../../run/live.js';
import { practiceBrowser } from '../../run/workbench.js';
import { forwardAliases } from '../../sandbox/ports.js';
import { UsageError } from '../../support/errors.js';
import { untilInterrupted } from '../interrupt.js';
import { liveOption, seedOption, wholeNumber } from '../options.js';
import { announce, exportLines, print } from '../output.js';
import { chooseTask, type PackFlags, withPackFlags } from '../tasks.js';

interface Options extends PackFlags {
  appPort: number;
  seed: number;
  live?: boolean;
  mcp?: boolean;
  json?: boolean;
}

export const command: Command = withPackFlags(new Command('serve'))
  .argument('<task>')
  .option('--app-port <n>', 'the port that your app listens on', wholeNumber(1, 65_535), 3000)
  .addOption(seedOption().default(0))
  .addOption(liveOption())
  .option('--mcp', 'also offer the browser tools over MCP, and print their URL')
  .option('--json', 'print one line of JSON')
  .action(async (selector: string, options: Options) => {
    const simulated = await chooseTask(selector, options);
    const task = options.live ? await liveTask(simulated, announce) : simulated;
    if (!task.startPractice) throw new UsageError(`${task.id} has no practice services.`);
    if (options.mcp && !task.offersBrowser)
      throw new UsageError(`${task.id} offers no browser, so leave out --mcp.`);
    const practice = await task.startPractice(options.seed);
    try {
      await serve(task.id, practice, options);
    } finally {
      await practice.close();
    }
  });

async function serve(taskId: string, practice: Practice, options: Options): Promise<void> {
  const forwarding = await forwardAliases(practice.aliases);
  const tools = options.mcp ? await startBrowserTools(practice, options.appPort) : undefined;
  const interrupted = untilInterrupted();
  const env = { ...practice.connect(options.appPort), ...(tools && { PAYGYM_MCP_URL: tools.url }) };
  print(options.json ? JSON.stringify({ env }) : exportLines(env));
  if (tools) announce(`The browser tools are at ${tools.url} (MCP, streamable HTTP).`);
  announce(`The practice services of ${taskId} are running, with these settings. Ctrl-C stops them.`);
  await interrupted;
  await tools?.close();
  forwarding.close();
}

async function startBrowserTools(
  practice: Practice,
  appPort: number,
): Promise<{ url: string; close(): Promise<void> }> {
  const browser = practiceBrowser(practice, () => appPort);
  const service = await serveBrowserTools(browser);
  return {
    url: service.url,
    close() {
      service.close();
      return browser.close();
    },
  };
}
