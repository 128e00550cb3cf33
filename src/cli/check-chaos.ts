import { renderChaos, replayCommand } from '../chaos/render.js';
import { searchChaos } from '../chaos/search.js';
import type { AppChecker, CheckConfig } from '../contract/app-check.js';
import { renderProblem } from '../report/check/terminal.js';
import { printable } from '../support/printable.js';
import type { ChaosFlags } from './chaos-flags.js';
import { interruptSignal } from './interrupt.js';
import { announce, EXIT, print, printJson, useColor } from './output.js';

interface Options extends ChaosFlags {
  seed: number;
  json?: boolean;
  onLog: ((log: string) => void) | undefined;
  /** The command line that checks this config again. */
  again: readonly string[];
}

export async function checkByChaos(
  checker: AppChecker,
  config: CheckConfig,
  options: Options,
): Promise<void> {
  const { seed, seeds, time: timeMs, replay, onLog } = options;
  const { task, problem: findProblem } = await checker.chaosTask(config, (message) =>
    announce(printable(message)),
  );
  const onProgress = process.stderr.isTTY ? announce : undefined;
  const settings = { seed, seeds, timeMs, replay, onLog, onProgress, signal: interruptSignal() };
  const result = await searchChaos(task, new Map(), { ...settings, sandbox: 'none' });
  const problem = findProblem();
  const again = [...options.again, '--chaos'];
  const finding = result.finding && { ...result.finding, command: replayCommand(again, result.finding) };
  if (options.json) printJson({ ...result, finding, problem });
  else print(problem ? renderProblem(problem, { color: useColor() }) : renderChaos(result, again));
  if (result.outcome === 'found') process.exitCode = EXIT.negative;
  if (result.outcome === 'no-evidence') process.exitCode = EXIT.usage;
}
