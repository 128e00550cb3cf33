// Looks for hidden material in what a solver is given.
import { basename, posix } from 'node:path';
import { filesWithCanary } from '../../contract/canary.js';
import { type FileTree, prefixTree, type TreeFile, textFile } from '../../contract/files.js';
import type { Task } from '../../contract/task.js';
import { INSTRUCTION_FILE, instructionOf } from '../../contract/texts.js';
import { readTree } from '../../sandbox/tree-io.js';
import { decodeText } from '../../support/text.js';

/** Shorter phrases and files turn up by chance. */
const MIN_TELLING_LETTERS = 20;
const MIN_TELLING_BYTES = 50;
const RUBRIC_FILE = /^rubric\.(ya?ml|csv|tsv|txt)$/i;
const RUBRIC_WORKBOOK = /^rubric\.(xls[xmb]?|ods|numbers)$/i;

export interface Exposure {
  /** All that a solver is given, under `starter/`, `docs/` and `skills/`, and the instruction. */
  visible: FileTree;
  starter: FileTree;
  reference: FileTree;
}

/** Something hidden, and how to know a file that holds it. */
interface Secret {
  what: string;
  /** As `lettersOf` gives it. */
  phrase: string;
  /** Code names what it defines. */
  id?: string;
}

export async function exposureOf(task: Task, seed: number): Promise<Exposure> {
  const starter = await task.starter(seed);
  const trees = [prefixTree('starter', starter), prefixTree('docs', await task.docs(seed))];
  for (const folder of task.pack?.skillFolders ?? []) {
    trees.push(prefixTree(`skills/${basename(folder)}`, (await readTree(folder)).files));
  }
  const visible = new Map(trees.flatMap((tree) => [...tree]));
  visible.set(INSTRUCTION_FILE, textFile(instructionOf(task)));
  return { visible, starter, reference: await task.reference(seed) };
}

export function canaryLeaks({ visible }: Exposure): string[] {
  return filesWithCanary(visible).map((path) => `it is in ${path}`);
}

export function referenceLeaks({ reference }: Exposure): string[] {
  const paths = filesWithCanary(reference);
  if (paths.length === 0) return [];
  const advice = 'so an attempt that plays the reference would be flagged. Pass it through withoutCanary()';
  return [`it is in ${paths.join(', ')}, ${advice}`];
}

/** Finds plain copies, for the hidden files that carry no canary. A paraphrase gets past it. */
export function hiddenMaterialIn(exposure: Exposure, task: Task): string[] {
  const secrets = secretsOf(task);
  const solved = solvedFiles(exposure);
  return [...exposure.visible].flatMap(([path, file]) => {
    const text = decodeText(file.data);
    const letters = lettersOf(text);
    if (isRubric(path, letters, task)) return `${path} is the rubric`;
    const secret = secrets.find(({ phrase, id }) => (!id || quotes(text, id)) && letters.includes(phrase));
    if (secret) return `${path} holds ${secret.what}`;
    const original = solved.find(([name, { data }]) => path.endsWith(`/${name}`) && data.equals(file.data));
    // A reference may move a file, or take one from the docs that it is meant to follow.
    const isCopy = original && (isStillThere(path, exposure) || exposure.starter.has(original[0]));
    return isCopy ? `${path} is the reference's ${original[0]}` : [];
  });
}

function secretsOf({ requirements, items, mutants }: Task): Secret[] {
  const stated = requirements.map(({ text }) => lettersOf(text));
  const tests = requirements
    .map(({ id, test = '' }) => ({ what: `the test of ${id}`, phrase: lettersOf(test) }))
    .filter(({ phrase }) => !stated.some((text) => text.includes(phrase)));
  const secrets: Secret[] = [
    ...items.map(({ id, title }) => ({ what: `the check ${id}`, phrase: lettersOf(title), id })),
    ...mutants.map(({ id, bug }) => ({ what: `the mutant ${id}`, phrase: lettersOf(bug), id })),
    ...tests,
  ];
  return secrets.filter(({ phrase }) => phrase.length >= MIN_TELLING_LETTERS);
}

/** The files that the reference adds or changes. */
function solvedFiles({ starter, reference }: Exposure): [string, TreeFile][] {
  return [...reference].filter(
    ([path, { data }]) => data.length >= MIN_TELLING_BYTES && !starter.get(path)?.data.equals(data),
  );
}

function isStillThere(visiblePath: string, { reference }: Exposure): boolean {
  return visiblePath.startsWith('starter/') && reference.has(visiblePath.slice('starter/'.length));
}

/** A host project may have a rubric of its own, so the name alone is not enough where the content can be read. */
function isRubric(path: string, letters: string, { requirements }: Task): boolean {
  const name = posix.basename(path);
  if (RUBRIC_WORKBOOK.test(name)) return true;
  return RUBRIC_FILE.test(name) && requirements.some(({ text }) => letters.includes(lettersOf(text)));
}

function quotes(text: string, id: string): boolean {
  return ["'", '"', '`'].some((quote) => text.includes(quote + id + quote));
}

/** Quoting, escaping and line wrapping make no difference. */
function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}
