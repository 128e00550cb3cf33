// One Harbor task, as files. Only `environment` goes into the agent's image.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { filesWithCanary } from '../../contract/canary.js';
import { type FileTree, mergeTrees, prefixTree, type TreeFile, textFile } from '../../contract/files.js';
import type { Task } from '../../contract/task.js';
import { DOCS_FOLDER, INSTRUCTION_FILE, instructionOf } from '../../contract/texts.js';
import { taskDigest } from '../../grade/digest.js';
import { kindsIn } from '../../sandbox/stack-kinds.js';
import { readTree } from '../../sandbox/tree-io.js';
import { UsageError } from '../../support/errors.js';
import { packageRoot } from '../../support/paths.js';
import { composeFileOf, imageNamesOf } from './images.js';
import { GRADING_FILE, type GradingSettings, PACK_FOLDER, PORTS, WORKSPACE } from './layout.js';
import { copyOfPack, entryOf } from './pack-copy.js';
import { folderNameOf, hasSidecar, taskConfigOf } from './task-config.js';

export interface HarborSettings {
  seed: number;
  /** Debian with Node.js. */
  baseImage: string;
  /** An image repository. With it, the tasks name prebuilt images. */
  images?: string | undefined;
}

export async function harborTaskFiles(task: Task, settings: HarborSettings): Promise<FileTree> {
  if (task.stack?.recipe) {
    throw new UsageError(
      `${task.id} is built on a hosted project, which the Harbor export cannot carry. Name the other tasks.`,
    );
  }
  const { seed } = settings;
  const pack: FileTree = task.pack ? await copyOfPack(task, task.pack) : new Map();
  const digest = await taskDigest(task);
  const images = settings.images ? imageNamesOf(settings.images, folderNameOf(task)) : undefined;
  const instruction = harborInstructionOf(task);
  const grading: GradingSettings = {
    task: task.id,
    taskDigest: digest,
    seed,
    ...(task.pack && { packEntry: entryOf(task.pack) }),
  };
  const texts = Object.entries({
    'task.toml': `${stringify(taskConfigOf(task, digest, images)).trimEnd()}\n`,
    'instruction.md': instruction,
    [`environment/workspace/${INSTRUCTION_FILE}`]: instruction,
    [`tests/${GRADING_FILE}`]: `${JSON.stringify(grading, null, 2)}\n`,
    ...(hasSidecar(task) && { 'environment/docker-compose.yaml': composeFileOf(images) }),
  });
  const files = mergeTrees(
    await templateFiles(settings),
    prefixTree('environment/stack', await stackFiles(task)),
    prefixTree('environment/workspace', await task.starter(seed)),
    prefixTree(`environment/workspace/${DOCS_FOLDER}`, await task.docs(seed)),
    prefixTree('solution/workspace', await task.reference(seed)),
    prefixTree(`tests/${PACK_FOLDER}`, pack),
    new Map(texts.map(([path, text]) => [path, textFile(text)])),
  );
  const leak = filesWithCanary(files).find((path) => path.startsWith('environment/'));
  if (leak) {
    throw new UsageError(
      `${task.id} would show the agent a hidden file: ${leak} has the canary. Take it out of the starter or the docs.`,
    );
  }
  return files;
}

/** Under paygym the settings are in the agent's environment. Here they are made when the sidecar starts. */
function harborInstructionOf(task: Task): string {
  const lines = [
    `- Work in \`${WORKSPACE}\`. Only that folder is graded, without any packages that you install.`,
  ];
  if (task.startPractice) {
    lines.push(
      '- The practice services are running. `eval "$(practice-env)"` puts their settings into your shell\'s environment.',
    );
  }
  if (task.offersBrowser) {
    lines.push(
      `- Browser tools are at http://127.0.0.1:${PORTS.browserTools}/mcp (MCP, streamable HTTP). They reach the ` +
        `practice services and port ${PORTS.app}. \`chromium-headless-shell\` is installed too.`,
    );
  }
  return `${instructionOf(task)}\n## Your environment\n\n${lines.join('\n')}\n`;
}

async function templateFiles({ baseImage }: HarborSettings): Promise<FileTree> {
  const { files } = await readTree(join(packageRoot, 'templates/harbor'));
  const filled = new Map<string, TreeFile>();
  for (const [path, { data }] of files) {
    const text = data
      .toString()
      .replace('{{baseImage}}', () => baseImage)
      .replace('{{settingsPort}}', String(PORTS.settings));
    // Each image is built from one folder, so what they share goes into both.
    const places = path.includes('/') ? [path] : [`environment/${path}`, `tests/${path}`];
    for (const place of places) filled.set(place, { ...textFile(text), executable: text.startsWith('#!') });
  }
  return filled;
}

async function stackFiles({ stack }: Task): Promise<FileTree> {
  // The Dockerfile copies the folder, so it must exist for a task without packages too.
  if (!stack) return new Map([['.keep', textFile('')]]);
  const files = new Map<string, TreeFile>();
  for (const name of kindsIn(stack.directory).flatMap((kind) => kind.files)) {
    files.set(name, textFile(await readFile(join(stack.directory, name), 'utf8')));
  }
  return files;
}
