import { execFile } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import which from 'which';
import { Fault, messageOf } from '../../support/errors.js';

/** Docker or Podman, known to answer. */
export interface Engine {
  program: string;
  isPodman: boolean;
  /** The ids inside whose files are this user's outside. */
  user: { uid: number; gid: number };
  /** Docker's `userns-remap`, under which no id inside is this user's. */
  remapsUsers: boolean;
}

/** The parts of `info` that matter. Podman's are in lower case. */
interface EngineInfo {
  host?: { security?: { rootless?: boolean } };
  SecurityOptions?: string[] | null;
  OperatingSystem?: string;
  ServerErrors?: string[];
}

const ANSWER_TIMEOUT_MS = 60_000;
const SHOWN_CHARACTERS = 1500;
const NOT_INSTALLED =
  'Neither docker nor podman is on the PATH. Install one, or name its program in PAYGYM_CONTAINER_ENGINE.';

const answering = new Map<string, Engine>();

/** The programs that may be an engine, best first. Nothing is started. */
export async function engineCandidates(): Promise<string[]> {
  const named = process.env.PAYGYM_CONTAINER_ENGINE;
  if (named) return [(await which(named, { nothrow: true })) ?? named];
  const found = await Promise.all(['docker', 'podman'].map((name) => which(name, { nothrow: true })));
  return found.filter((program) => program !== null);
}

/** The first engine that answers. Throws a `Fault` that names the fix. */
export async function findEngine(): Promise<Engine> {
  const programs = await engineCandidates();
  if (programs.length === 0) throw new Fault('sandbox', NOT_INSTALLED);
  const known = programs.map((program) => answering.get(program)).find((engine) => engine);
  if (known) return known;
  const failures: string[] = [];
  for (const program of programs) {
    try {
      const engine = engineFrom(program, await askEngine(program, ['info', '--format', '{{json .}}']));
      answering.set(program, engine);
      return engine;
    } catch (error) {
      failures.push(`${program} does not answer: ${messageOf(error)}`);
    }
  }
  const fix = 'Start it and check that this user may use it, or name another in PAYGYM_CONTAINER_ENGINE.';
  throw new Fault('sandbox', [...failures, fix].join('\n'));
}

export function engineFrom(program: string, infoJson: string): Engine {
  const info: EngineInfo = JSON.parse(infoJson);
  // Some versions of Docker exit with 0 when their daemon is down.
  if (info.ServerErrors?.length) throw new Error(info.ServerErrors.join(' '));
  const has = (name: string): boolean => info.SecurityOptions?.includes(`name=${name}`) ?? false;
  const isRootThisUser =
    info.host?.security?.rootless || has('rootless') || info.OperatingSystem === 'Docker Desktop';
  const own = { uid: process.getuid?.() ?? 0, gid: process.getgid?.() ?? 0 };
  return {
    program,
    isPodman: info.host !== undefined,
    user: isRootThisUser ? { uid: 0, gid: 0 } : own,
    remapsUsers: has('userns'),
  };
}

/** Runs one of the engine's commands. A failure's message is the end of what it printed. */
export function askEngine(
  program: string,
  args: readonly string[],
  timeoutMs: number = ANSWER_TIMEOUT_MS,
): Promise<string> {
  const options = { timeout: timeoutMs, killSignal: 'SIGKILL', maxBuffer: 64 * 1024 * 1024 } as const;
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const printed = stripVTControlCharacters(stderr).trim().slice(-SHOWN_CHARACTERS);
      reject(new Error(error.killed ? `it took over ${timeoutMs / 1000} seconds` : printed || error.message));
    });
  });
}
