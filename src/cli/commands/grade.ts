import { Command } from 'commander';
import type { FileTree } from '../../contract/files.js';
import type { Layer } from '../../contract/layers.js';
import { Grader } from '../../grade/grader.js';
import { takeSnapshot } from '../../grade/workspace.js';
import { printable } from '../../report/printable.js';
import { renderGrade } from '../../report/terminal.js';
import { loadTask } from '../../run/catalogue.js';
import { liveTask } from '../../run/live.js';
import { preflight } from '../../run/preflight.js';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { TreeTooLarge } from '../../sandbox/tree-io.js';
import { codeOf, UsageError } from '../../support/errors.js';
import { interruptSignal } from '../interrupt.js';
import { type JudgeFlags, judgeBaseUrlOption, judgeFrom, judgeOption, layersWith } from '../judge.js';
import { layersOption, liveOption, sandboxOption, seedOption } from '../options.js';
import { announce, EXIT, print, printJson, useColor } from '../output.js';

interface Options extends JudgeFlags {
  seed: number;
  layers: Layer[];
  sandbox: SandboxKind;
  live?: boolean;
  json?: boolean;
  logs?: boolean;
}

export const command: Command = new Command('grade')
  .description('grade a folder against a task')
  .argument('<task>')
  .argument('<dir>', 'the solution; it is copied, never changed')
  .addOption(seedOption().default(0))
  .addOption(layersOption())
  .addOption(judgeOption())
  .addOption(judgeBaseUrlOption())
  .addOption(sandboxOption())
  .addOption(liveOption())
  .option('--logs', 'also print what the solution printed, to stderr')
  .option('--json', 'print JSON')
  .action(async (selector: string, directory: string, options: Options) => {
    const simulated = await loadTask(selector);
    const judge = judgeFrom(options, [simulated]);
    const layers = layersWith(judge, options.layers);
    const files = await readSolution(directory);
    const task = options.live ? await liveTask(simulated, announce) : simulated;
    await preflight([task], { layers, sandbox: options.sandbox }, announce);
    if (process.stderr.isTTY) announce(`Grading ${directory} against ${task.id}…`);
    const grader = new Grader({ sandbox: options.sandbox, judge });
    try {
      const { seed } = options;
      const onLog = options.logs
        ? (log: string) => announce(log.split('\n').map(printable).join('\n'))
        : undefined;
      const grade = await grader.grade(task, files, { seed, layers, onLog, signal: interruptSignal() });
      if (options.json) printJson(grade);
      else print(renderGrade(grade, { color: useColor() }));
      if (grade.outcome === 'ungraded') process.exitCode = EXIT.negative;
    } finally {
      await grader.close();
    }
  });

async function readSolution(directory: string): Promise<FileTree> {
  try {
    const { files, skipped } = await takeSnapshot(directory);
    for (const entry of skipped) announce(`Left out: ${printable(entry)}`);
    return files;
  } catch (error) {
    if (error instanceof TreeTooLarge) {
      throw new UsageError(
        `${directory} is too large to grade: ${error.message}. Move out what the app does not need.`,
      );
    }
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') throw error;
    throw new UsageError(`${directory} is not a folder. Give the folder that \`paygym start\` wrote.`);
  }
}
