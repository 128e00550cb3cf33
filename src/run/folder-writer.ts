import { mkdir, readdir, rename } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Skill } from '../agents/skills/skill.js';
import type { Transcript } from '../agents/transcript.js';
import type { FileTree } from '../contract/files.js';
import { saveScreenshots } from '../grade/screenshots.js';
import { writeTree } from '../sandbox/tree-io.js';
import { makeNewFolder } from '../support/new-folder.js';
import { removeFolder } from '../support/scratch.js';
import type { AgentRecord, AttemptResult, RunManifest } from './records.js';

/** Holds a copy of the run's skills, so that the rest of the run gets the same ones. */
export const SKILLS_FOLDER = 'skills';

export interface FinishedWork {
  record: AgentRecord;
  snapshot: FileTree;
  patch: string;
}

/** Writes a run folder. Every file appears whole or not at all, and no text reaches it without being redacted. */
export class RunFolderWriter {
  readonly directory: string;
  readonly #redact: (text: string) => string;

  constructor(directory: string, redact: (text: string) => string) {
    this.directory = directory;
    this.#redact = redact;
  }

  async begin(manifest: RunManifest, skills: readonly Skill[] = []): Promise<void> {
    await makeNewFolder(this.directory);
    for (const { name, files } of skills) await writeTree(join(this.directory, SKILLS_FOLDER, name), files);
    await this.#writeJson(join(this.directory, 'run.json'), manifest);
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
    await writeTree(join(folder, 'snapshot.partial'), work.snapshot);
    await rename(join(folder, 'snapshot.partial'), join(folder, 'snapshot'));
    await this.#writeText(join(folder, 'patch.diff'), work.patch);
    // Last, because its presence says that the agent finished and its files are all here.
    await this.#writeJson(join(folder, 'agent.json'), work.record);
  }

  /** Returns the result as it was stored, with the paths of `screenshots`, which are JPEGs by item id. */
  async saveGrade(
    graded: AttemptResult,
    log: string,
    screenshots: ReadonlyMap<string, Buffer> = new Map(),
  ): Promise<AttemptResult> {
    const grades = await this.#folder(graded.attempt.id, 'grades');
    const number = (await readdir(grades)).filter((name) => name.endsWith('.json')).length + 1;
    const place = { folder: join(grades, String(number)), shownAs: `grades/${number}` };
    const result = await saveScreenshots(graded, screenshots, place);
    await this.#writeText(join(grades, `${number}.log`), log);
    await this.#writeJson(join(grades, `${number}.json`), result);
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
    return writeFileAtomic(path, this.#redact(text));
  }
}
