// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { posix } from 'node:path';
import { CheckFailure, runCommand, type Sandbox } from 'paygym';
import { clip } from '../../clip.js';
import { BUNDLE_FOLDER } from '../../prebundle.js';

const SEARCH_TIMEOUT_MS = 30_000;
/** It follows no link and opens no pipe. The texts come on its input, one a line. */
const SEARCH = [
  'grep',
  '-r',
  '--devices=skip',
  '--text',
  '--files-with-matches',
  '--fixed-strings',
  '--file=-',
];
/** A journal can be gone by the time that its turn comes. */
const VANISHED = /: No such file or directory$/;

/** The folders that an app can write to and that outlast it. */
export class AppFiles {
  readonly #sandbox: Sandbox;
  readonly #volumes: readonly string[];

  constructor(sandbox: Sandbox, volumes: readonly string[]) {
    this.#sandbox = sandbox;
    this.#volumes = volumes;
  }

  /** The files whose raw bytes hold any of these texts, named like `data/app.db-wal` and `workspace/app.log`. */
  async holding(...texts: string[]): Promise<string[]> {
    if (texts.length === 0 || !texts.every((text) => /^.+$/.test(text)))
      throw new Error('Give at least one text to search for, each of one line and not empty.');
    const found = await Promise.all(this.#volumes.map((volume) => this.#search(volume, texts)));
    return found
      .flat()
      .filter((path) => !path.startsWith(`workspace/${BUNDLE_FOLDER}/`))
      .sort();
  }

  /** In a process of its own: the database reader would lose SQLite's locks by closing one of these files. */
  async #search(volume: string, texts: readonly string[]): Promise<string[]> {
    const folder = this.#sandbox.volumePath(volume);
    const { code, stdout, stderr } = await runCommand(this.#sandbox, [...SEARCH, folder], {
      input: texts.join('\n'),
      env: { LC_ALL: 'C' },
      timeoutMs: SEARCH_TIMEOUT_MS,
    });
    const problem =
      code === null ? 'the search did not finish' : linesOf(stderr).find((line) => !VANISHED.test(line));
    if (problem) {
      throw new CheckFailure({
        expected: "the app's files to be readable",
        happened: `they were not (${clip(problem, 200)})`,
      });
    }
    return linesOf(stdout).map((path) => posix.join(volume, path.slice(folder.length)));
  }
}

function linesOf(text: string): string[] {
  return text.split('\n').filter(Boolean);
}
