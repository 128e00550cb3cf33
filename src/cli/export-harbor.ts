import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { shellCommand } from '../support/shell.js';
import { MAX_SEED, seedOption } from './options.js';
import { columns, print } from './output.js';
import { chooseTasks, type PackFlags, warnAboutGaps, withPackFlags } from './tasks.js';

interface Options extends PackFlags {
  out: string;
  seed?: number;
  baseImage: string;
  images?: string;
}

const DEFAULT_BASE_IMAGE = 'docker.io/library/node:22-bookworm-slim';

function imageName(text: string): string {
  if (/^[a-z\d][\w./:@-]*$/i.test(text)) return text;
  throw new InvalidArgumentError(`Give an image's name, such as ${DEFAULT_BASE_IMAGE}.`);
}

function repositoryName(text: string): string {
  if (/^([a-z\d.-]+:\d+\/)?[a-z\d][a-z\d._/-]*(?<!\/)$/.test(text)) return text;
  throw new InvalidArgumentError(
    'Give a repository in lower case and without a tag, such as ghcr.io/acme/paygym.',
  );
}

export const exportHarborCommand: Command = withPackFlags(new Command('harbor'))
  .description('write tasks for Harbor, and for the harnesses that load its format')
  .argument('[tasks...]', 'ids, prefixes or globs (default: all)')
  .requiredOption('--out <dir>', 'a new or empty folder')
  .addOption(seedOption('decides the amounts and ids that the tasks use (default: random, and recorded)'))
  .option('--base-image <image>', 'Debian with Node.js, to build on', imageName, DEFAULT_BASE_IMAGE)
  .option(
    '--images <repository>',
    'name prebuilt images, and write the script that builds them',
    repositoryName,
  )
  .action(async (selectors: string[], options: Options) => {
    const { out, baseImage, images } = options;
    const tasks = await chooseTasks(selectors, options);
    warnAboutGaps(tasks);
    // Whoever knows the seed and has paygym can work out the generated tasks' answers.
    const seed = options.seed ?? randomInt(MAX_SEED);
    const { BUILD_SCRIPT, exportHarbor } = await import('../export/harbor/export.js');
    await exportHarbor(tasks, out, { seed, baseImage, images });

    const count = tasks.length === 1 ? '1 Harbor task' : `${tasks.length} Harbor tasks`;
    print(`Wrote ${count} to ${out}, with seed ${seed}.`);
    print(
      columns([
        ...(images ? [['  Build the images:', shellCommand(['sh', join(out, BUILD_SCRIPT)])]] : []),
        ['  Play the solutions:', shellCommand(['harbor', 'run', '-p', out, '-a', 'oracle'])],
      ]),
    );
  });
