import { Command } from 'commander';
import { loadTask } from '../../run/catalogue.js';
import { liveTask } from '../../run/live.js';
import { UsageError } from '../../support/errors.js';
import { untilInterrupted } from '../interrupt.js';
import { liveOption, seedOption, wholeNumber } from '../options.js';
import { announce, exportLines, print } from '../output.js';

interface Options {
  appPort: number;
  seed: number;
  live?: boolean;
  json?: boolean;
}

export const command: Command = new Command('serve')
  .description("run a task's practice services, and print the settings that your solution needs")
  .argument('<task>')
  .option('--app-port <n>', 'the port that your app listens on', wholeNumber(1, 65_535), 3000)
  .addOption(seedOption().default(0))
  .addOption(liveOption())
  .option('--json', 'print one line of JSON')
  .action(async (selector: string, options: Options) => {
    const simulated = await loadTask(selector);
    const task = options.live ? await liveTask(simulated, announce) : simulated;
    if (!task.startPractice) throw new UsageError(`${task.id} has no practice services.`);
    const practice = await task.startPractice(options.seed);
    const interrupted = untilInterrupted();
    const env = practice.connect(options.appPort);
    print(options.json ? JSON.stringify({ env }) : exportLines(env));
    announce(`The practice services of ${task.id} are running. Give your app these settings; Ctrl-C stops.`);
    await interrupted;
    await practice.close();
  });
