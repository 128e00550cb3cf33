import { Command } from 'commander';
import { parseBaseUrl } from '../../agents/endpoint.js';
import { loadEnvironment, redactor } from '../../agents/keys.js';
import { withoutStrayItems } from '../../run/catalogue.js';
import { preflight } from '../../run/preflight.js';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { printableLines } from '../../support/printable.js';
import { plural } from '../../support/text.js';
import { loadConfig } from '../config/load.js';
import { interruptSignal } from '../interrupt.js';
import { collect, concurrencyOption, sandboxOption } from '../options.js';
import { announce } from '../output.js';
import { queueAddressOf, queueOption } from '../queue-flags.js';
import { keepHeapSteady } from '../steady-heap.js';
import { catalogueFor, type PackFlags, withPackFlags } from '../tasks.js';

interface WorkerFlags extends PackFlags {
  queue: string;
  concurrency: number;
  sandbox: SandboxKind;
  allowBaseUrl?: string[];
}

export const command: Command = withPackFlags(new Command('worker'))
  .addOption(queueOption('the server with the runs').makeOptionMandatory())
  .addOption(concurrencyOption('attempts'))
  .addOption(sandboxOption())
  .option('--allow-base-url <url>', 'a model server that runs may have your key sent to; repeatable', collect)
  .action(work);

async function work(flags: WorkerFlags): Promise<void> {
  keepHeapSteady();
  const { concurrency, sandbox } = flags;
  const address = queueAddressOf(flags.queue);
  const allowedBaseUrls = (flags.allowBaseUrl ?? []).map((url) => parseBaseUrl(url, '--allow-base-url'));
  const env = loadEnvironment(process.cwd());
  const redact = redactor(env);
  const tell = (message: string): void => announce(printableLines(redact(message)).join('\n'));
  const tasks = withoutStrayItems((await catalogueFor(flags, await loadConfig(flags))).tasks);
  await preflight([], { layers: [], sandbox, agentsWork: true }, tell);

  const { QueueServer } = await import('../../run/queue/server.js');
  const { QueueWorker } = await import('../../run/queue/worker.js');
  const server = await QueueServer.connect(address, tell);
  const drain = interruptSignal();
  drain.addEventListener('abort', () =>
    tell('Finishing the attempts in progress. A second signal stops at once.'),
  );
  tell(`Serving ${address.shown}, ${plural(concurrency, 'attempt')} at a time.`);
  const setup = { tasks, sandbox, env, allowedBaseUrls, concurrency, redact, announce: tell };
  await new QueueWorker(server, setup).serve(drain);
  // An install for a run that it never joined, or a connection that is trying to return, would keep it alive.
  process.exit();
}
