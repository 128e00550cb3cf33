import { Command } from 'commander';
import { renderChaos, replayCommand } from '../../chaos/render.js';
import { chaosModelOf, searchChaos } from '../../chaos/search.js';
import { DETERMINISTIC_LAYERS } from '../../contract/layers.js';
import { preflight } from '../../run/preflight.js';
import { readSolution } from '../../run/solution.js';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { printableLines } from '../../support/printable.js';
import { type ChaosFlags, withChaosFlags } from '../chaos-flags.js';
import { interruptSignal } from '../interrupt.js';
import { sandboxOption, seedOption } from '../options.js';
import { announce, EXIT, print, printJson } from '../output.js';
import { chooseTask, type PackFlags, withPackFlags } from '../tasks.js';

interface Options extends ChaosFlags, PackFlags {
  seed: number;
  sandbox: SandboxKind;
  logs?: boolean;
  json?: boolean;
}

export const command: Command = withPackFlags(withChaosFlags(new Command('chaos')))
  .argument('<task>')
  .argument('<dir>', 'the solution; it is copied, never changed')
  .addOption(
    seedOption('the seed of the first history; each further one takes the next')
      .default(0)
      .conflicts('replay'),
  )
  .addOption(sandboxOption())
  .option('--logs', 'also print what the solution printed, to stderr')
  .option('--json', 'print JSON')
  .action(async (selector: string, directory: string, options: Options) => {
    const { seed, seeds, time: timeMs, replay, sandbox } = options;
    const task = await chooseTask(selector, options);
    // Before anything is installed.
    await chaosModelOf(task);
    const files = await readSolution(directory, task, announce);
    const layers = DETERMINISTIC_LAYERS.filter((layer) => layer !== 'e2e');
    await preflight([task], { layers, sandbox }, announce);
    const onProgress = process.stderr.isTTY ? announce : undefined;
    onProgress?.(`Playing ${task.id} on ${directory}…`);
    const result = await searchChaos(task, files, {
      seed,
      seeds,
      timeMs,
      replay,
      sandbox,
      onProgress,
      onLog: options.logs ? (log) => announce(printableLines(log).join('\n')) : undefined,
      signal: interruptSignal(),
    });

    const again = ['paygym', 'chaos', task.id, directory];
    if (task.pack) again.push('--pack', task.pack.source);
    if (command.getOptionValueSource('sandbox') === 'cli') again.push('--sandbox', sandbox);
    const finding = result.finding && { ...result.finding, command: replayCommand(again, result.finding) };
    if (options.json) printJson({ ...result, finding });
    else print(renderChaos(result, again));
    if (result.outcome !== 'nothing-found') process.exitCode = EXIT.negative;
  });
