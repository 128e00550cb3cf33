// Servers in fresh processes on loopback, and load for them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import autocannon from 'autocannon';
import { packageRoot } from '../src/support/paths.js';

/** The line of JSON that a server prints once it listens. */
export interface Server {
  url: string;
  env?: Record<string, string>;
}

export interface Load {
  url: string;
  headers: Record<string, string>;
  body: string;
  /** For a protocol that answers 200 to its errors too. */
  verifyBody?(body: unknown): boolean;
}

/** Each command is Node's arguments. */
export async function withProcesses<Result>(
  commands: readonly (readonly string[])[],
  use: (servers: Server[]) => Promise<Result>,
): Promise<Result> {
  const children = commands.map((args) =>
    spawn(process.execPath, args, { cwd: packageRoot, stdio: ['ignore', 'pipe', 'ignore'] }),
  );
  const exits = children.map((child) => once(child, 'exit'));
  try {
    return await use(await Promise.all(children.map((child) => firstLineOf(child.stdout))));
  } finally {
    for (const child of children) child.kill('SIGKILL');
    await Promise.all(exits);
  }
}

async function firstLineOf(output: NodeJS.ReadableStream): Promise<Server> {
  for await (const line of createInterface({ input: output })) return JSON.parse(line);
  throw new Error('A server ended before it gave its address. Run `npm run build` first.');
}

/** Posts `amount` times over eight connections. One failure voids the figure. */
export function requestsPerSecond(load: Load, amount: number): Promise<number> {
  return new Promise((resolve, reject) => {
    // Timed here, because autocannon only notices the end at its next sample.
    const startedAt = performance.now();
    let lastAnswerAt = startedAt;
    const options = { ...load, method: 'POST', amount, connections: 8, sampleInt: 50, bailout: 1 } as const;
    const running = autocannon(options, (error, result) => {
      if (error) return reject(error);
      const succeeded = result['2xx'] - result.mismatches;
      if (succeeded === amount) resolve((amount * 1000) / (lastAnswerAt - startedAt));
      else reject(new Error(`Only ${succeeded} of ${amount} requests to ${load.url} succeeded.`));
    });
    running.on('response', () => {
      lastAnswerAt = performance.now();
    });
  });
}
