// A real Valkey or Redis on loopback, with a password and a log on disk. The bench uses it too.
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { Redis } from 'ioredis';
import which from 'which';
import { cached } from '../support/python-env.js';
import { type Watched, watch } from './watched.js';

export const PASSWORD = 'queue-pass-5e1d7c';
const REQUIREMENT = 'valkey-server=9';

export class Valkey {
  readonly #folder: string;
  readonly #port: number;
  readonly #flags: readonly string[];
  #process: Watched | undefined;

  constructor(folder: string, port: number, flags: readonly string[] = []) {
    this.#folder = folder;
    this.#port = port;
    this.#flags = flags;
  }

  /** Without the password. */
  get url(): string {
    return `redis://127.0.0.1:${this.#port}`;
  }

  async start(): Promise<void> {
    await mkdir(this.#folder, { recursive: true });
    const place = ['--bind', '127.0.0.1', '--port', String(this.#port), '--dir', this.#folder];
    const settings = ['--requirepass', PASSWORD, '--appendonly', 'yes', '--save', '', ...this.#flags];
    this.#process = watch(await serverProgram(), [...place, ...settings]);
    await this.#process.says(/Ready to accept connections/i);
  }

  async kill(): Promise<void> {
    await this.#process?.stop('SIGKILL');
  }

  async loseData(): Promise<void> {
    await rm(this.#folder, { recursive: true });
  }

  async ask<Answer>(question: (redis: Redis) => Promise<Answer>): Promise<Answer> {
    const redis = new Redis({ host: '127.0.0.1', port: this.#port, password: PASSWORD });
    try {
      return await question(redis);
    } finally {
      redis.disconnect();
    }
  }
}

async function serverProgram(): Promise<string> {
  for (const name of ['valkey-server', 'redis-server']) {
    const path = await which(name, { nothrow: true });
    if (path) return path;
  }
  if (!(await which('micromamba', { nothrow: true }))) {
    throw new Error(
      'This needs valkey-server or redis-server on the PATH. Install one, or micromamba to fetch one.',
    );
  }
  const folder = await cached('valkey', [REQUIREMENT], async (target) => {
    const flags = ['--yes', '--quiet', '--override-channels', '--channel', 'conda-forge'];
    await execa('micromamba', ['create', ...flags, '--prefix', target, REQUIREMENT]);
  });
  return join(folder, 'bin/valkey-server');
}
