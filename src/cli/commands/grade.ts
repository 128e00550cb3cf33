import { Command } from 'commander';
import type { Layer } from '../../contract/layers.js';
import { Grader } from '../../grade/grader.js';
import { saveScreenshots } from '../../grade/screenshots.js';
import { renderGrade } from '../../report/terminal.js';
import { liveTask } from '../../run/live.js';
import { preflight } from '../../run/preflight.js';
import { readSolution } from '../../run/solution.js';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { makeNewFolder } from '../../support/new-folder.js';
import { printable } from '../../support/printable.js';
import { interruptSignal } from '../interrupt.js';
import {
  type JudgeFlags,
  judgeBaseUrlOption,
  judgeFrom,
  judgeOption,
  layersWith,
  withJudgeAlias,
} from '../judge.js';
import { layersOption, liveOption, sandboxOption, seedOption } from '../options.js';
import { announce, EXIT, print, printJson, useColor } from '../output.js';
import { chooseTask, type PackFlags, warnAboutGaps, withPackFlags } from '../tasks.js';

interface Options extends JudgeFlags, PackFlags {
  seed: number;
  layers: Layer[];
  sandbox: SandboxKind;
  live?: boolean;
  json?: boolean;
  logs?: boolean;
  timelines?: boolean;
  screenshots?: string;
}

export const command: Command = withPackFlags(
  new Command('grade'),
  "the file with the packs and the judge's alias",
)
  .argument('<task>')
  .argument('<dir>', 'the solution; it is copied, never changed')
  .addOption(seedOption().default(0))
  .addOption(layersOption())
  .addOption(judgeOption())
  .addOption(judgeBaseUrlOption())
  .addOption(sandboxOption())
  .addOption(liveOption())
  .option('--logs', 'also print what the solution printed, to stderr')
  .option('--timelines', 'show who said what to whom in each check that did not pass')
  .option('--screenshots <dir>', 'save the page of each browser check that did not pass, in a new folder')
  .option('--json', 'print JSON')
  .action(async (selector: string, directory: string, options: Options) => {
    const simulated = await chooseTask(selector, options);
    warnAboutGaps([simulated]);
    const judge = judgeFrom(await withJudgeAlias(options), [simulated]);
    const layers = layersWith(judge, options.layers);
    const files = await readSolution(directory, simulated, announce);
    const task = options.live ? await liveTask(simulated, announce) : simulated;
    await preflight([task], { layers, sandbox: options.sandbox }, announce);
    const { screenshots: folder, timelines } = options;
    if (folder !== undefined) await makeNewFolder(folder);
    if (process.stderr.isTTY) announce(`Grading ${directory} against ${task.id}…`);
    const grader = new Grader({ sandbox: options.sandbox, judge });
    try {
      const { seed } = options;
      const onLog = options.logs
        ? (log: string) => announce(log.split('\n').map(printable).join('\n'))
        : undefined;
      const jpegs = new Map<string, Buffer>();
      const onScreenshot = folder ? (itemId: string, jpeg: Buffer) => jpegs.set(itemId, jpeg) : undefined;
      const signal = interruptSignal();
      let grade = await grader.grade(task, files, { seed, layers, onLog, onScreenshot, signal });
      if (folder) grade = await saveScreenshots(grade, jpegs, { folder, shownAs: folder });
      if (options.json) printJson(grade);
      else print(renderGrade(grade, { color: useColor(), timelines }));
      if (grade.outcome === 'ungraded') process.exitCode = EXIT.negative;
    } finally {
      await grader.close();
    }
  });
