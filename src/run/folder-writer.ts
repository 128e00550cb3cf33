import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Skill } from '../agents/skills/skill.js';
import type { Transcript } from '../agents/transcript.js';
import { type FileTree, mergeTrees, prefixTree } from '../contract/files.js';
import { saveScreenshots } from '../grade/screenshots.js';
import { assertFolderIsFree, makeNewFolder } from '../support/new-folder.js';
import { removeFolder } from '../support/scratch.js';
import { flush, writeTreeDurably } from './durable.js';
import { nextFreeNumber } from './grade-files.js';
import { LOCK_FILE } from './lock.js';
import type { AgentRecord, AttemptResult, RunManifest } from './records.js';
import { type Given, indexOf, SNAPSHOT_INDEX } from './snapshot-index.js';

/** Holds a copy of the run's skills, so that the rest of the run gets the same ones. */
export const SKILLS_FOLDER = 'skills';
export const PARTIAL_SKILLS_FOLDER = 'skills.partial';

export interface FinishedWork {
  record: AgentRecord;
  snapshot: FileTree;
  patch: string;
  given?: Given;
}

/** Throws unless a run can begin here: the folder is new, empty, or that of a run killed before it had run.json. */
export async function assertRunFolderIsFree(directory: string): Promise<void> {
  if (!(await holdsOnlyABeginning(directory))) await assertFolderIsFree(directory);
}

export async function makeRunFolder(directory: string): Promise<void> {
  if (!(await holdsOnlyABeginning(directory))) await makeNewFolder(directory);
}

async function holdsOnlyABeginning(directory: string): Promise<boolean> {
  const names = await readdir(directory).catch(() => undefined);
  const isOurs = (name: string): boolean =>
    LOCK_FILE.test(name) || name === PARTIAL_SKILLS_FOLDER || /^run\.json\.\d+$/.test(name);
  return names?.every(isOurs) ?? false;
}

/** Writes a run folder. Every file appears whole or not at all, and all text but the snapshot's is redacted. */
export class RunFolderWriter {
  readonly directory: string;
  readonly redact: (text: string) => string;

  constructor(directory: string, redact: (text: string) => string) {
    this.directory = directory;
    this.redact = redact;
  }

  async begin(manifest: RunManifest, skills: readonly Skill[] = []): Promise<void> {
    await makeRunFolder(this.directory);
    const partial = join(this.directory, PARTIAL_SKILLS_FOLDER);
    await removeFolder(partial);
    const copies = mergeTrees(...skills.map(({ name, files }) => prefixTree(name, files)));
    if (skills.length > 0) await writeTreeDurably(partial, copies);
    await this.saveManifest(manifest);
    if (skills.length > 0) await rename(partial, join(this.directory, SKILLS_FOLDER));
  }

  async saveManifest(manifest: RunManifest): Promise<void> {
    await this.#writeJson(join(this.directory, 'run.json'), manifest);
    await flush(this.directory);
  }

  /** So that a kill cannot leave a report of results that have since been replaced. */
  async withdrawReport(): Promise<void> {
    for (const name of ['summary.json', 'report.html']) await rm(join(this.directory, name), { force: true });
  }

  /** Moves the transcript of a try that did not finish out of the next one's way. */
  async setAsideTry(attemptId: string): Promise<void> {
    const folder = join(this.directory, 'attempts', attemptId);
    const names = ['screenshots', 'trajectory.json'].filter((name) => existsSync(join(folder, name)));
    if (names.length === 0) return;
    const aside = await this.#folder(attemptId, 'tries', String(nextFreeNumber(join(folder, 'tries'))));
    for (const name of names) await rename(join(folder, name), join(aside, name));
  }

  async saveTrajectory(attemptId: string, trajectory: Transcript): Promise<void> {
    for (const [path, image] of trajectory.screenshots()) {
      await writeFileAtomic(join(await this.#folder(attemptId, dirname(path)), basename(path)), image);
    }
    await this.#writeJson(join(await this.#folder(attemptId), 'trajectory.json'), trajectory);
  }

  async saveWork(attemptId: string, work: FinishedWork): Promise<void> {
    const folder = await this.#folder(attemptId);
    // What an earlier try left when it was killed.
    for (const name of ['snapshot.partial', 'snapshot']) await removeFolder(join(folder, name));
    await writeTreeDurably(join(folder, 'snapshot.partial'), work.snapshot);
    await rename(join(folder, 'snapshot.partial'), join(folder, 'snapshot'));
    await this.#writeText(join(folder, 'patch.diff'), work.patch);
    // Not redacted, since it must name the files as they are. A local server's key may be any word.
    const index = JSON.stringify(indexOf(work.snapshot, work.given), null, 2);
    await writeFileAtomic(join(folder, SNAPSHOT_INDEX), `${index}\n`);
    await flush(folder);
    // Last, because its presence says that the agent finished and its files are all here.
    await this.#writeJson(join(folder, 'agent.json'), work.record);
    for (const path of [folder, dirname(folder)]) await flush(path);
  }

  /** Returns the result as it was stored, with the paths of `screenshots`, which are JPEGs by item id. */
  async saveGrade(
    graded: AttemptResult,
    log: string,
    screenshots: ReadonlyMap<string, Buffer> = new Map(),
  ): Promise<AttemptResult> {
    const grades = await this.#folder(graded.attempt.id, 'grades');
    const number = nextFreeNumber(grades);
    const place = { folder: join(grades, String(number)), shownAs: `grades/${number}` };
    const result = await saveScreenshots(graded, screenshots, place);
    await this.#writeText(join(grades, `${number}.log`), log);
    await this.#writeJson(join(grades, `${number}.json`), result);
    await flush(grades);
    await this.#writeJson(join(grades, '../result.json'), result);
    return result;
  }

  async #folder(...parts: string[]): Promise<string> {
    const folder = join(this.directory, 'attempts', ...parts);
    await mkdir(folder, { recursive: true });
    return folder;
  }

  #writeJson(path: string, value: unknown): Promise<void> {
    return this.#writeText(path, `${JSON.stringify(value, null, 2)}\n`);
  }

  #writeText(path: string, text: string): Promise<void> {
    return writeFileAtomic(path, this.redact(text));
  }
}
