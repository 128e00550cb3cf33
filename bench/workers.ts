import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { readManifest } from '../src/run/folder-reader.js';
import { packParcel } from '../src/run/queue/parcel.js';
import { readTree } from '../src/sandbox/tree-io.js';
import { freePort } from '../src/support/free-port.js';
import { makeScratchFolder, removeFolder } from '../src/support/scratch.js';
import { PASSWORD, Valkey } from '../tests/interop/queue/valkey.js';
import { type Watched, watchPaygym } from '../tests/interop/queue/watched.js';
import type { Figure } from './measure.js';

const TASK = 'api/stripe-typescript';
const ATTEMPTS = 8;
const WAIT_SECONDS = 30;
const TARGET = 3.5;
const ENV = { PAYGYM_QUEUE_PASSWORD: PASSWORD };

/** Whole runs on a real queue, with an agent that waits as a model's client does, and real gradings. */
export async function benchWorkers(): Promise<Figure[]> {
  const root = await makeScratchFolder('bench');
  const valkey = new Valkey(join(root, 'server'), await freePort());
  const workers: Watched[] = [];

  async function hire(count: number): Promise<void> {
    while (workers.length < count) {
      const home = join(root, `worker-${workers.length}`);
      await mkdir(home);
      const worker = watchPaygym(['worker', '--queue', valkey.url, '--concurrency', '1'], home, ENV);
      workers.push(worker);
      await worker.says(/Serving/);
    }
  }

  async function timeRun(name: string, plan: readonly string[]): Promise<number> {
    const startedAt = performance.now();
    const run = watchPaygym(['run', ...plan, '--seed', '1', '--queue', valkey.url, '--out', name], root, ENV);
    if ((await run.exitCode) !== 0) throw new Error(run.output());
    return (performance.now() - startedAt) / 1000;
  }

  try {
    await valkey.start();
    await hire(1);
    // It also installs the stacks, which the timed runs must not pay for.
    await timeRun('sizes', [TASK, 'alipay/page-pay/basic', '--agent', 'reference']);
    const waiting = [TASK, '--agent-command', `sleep ${WAIT_SECONDS}`, '--trials', String(ATTEMPTS)];
    const oneSeconds = await timeRun('one', waiting);
    await hire(4);
    // A worker takes nothing in its first seconds, and loads the task with its first attempt.
    await timeRun('warm-up', [TASK, '--agent-command', 'sleep 5', '--trials', '4']);
    const fourSeconds = await timeRun('four', waiting);
    const ratio = oneSeconds / fourSeconds;
    const memory = await valkey.ask((redis) => redis.info('memory'));
    return [
      { name: `${ATTEMPTS} attempts of ${WAIT_SECONDS} s, one worker`, value: `${oneSeconds.toFixed(1)} s` },
      { name: 'four workers', value: `${fourSeconds.toFixed(1)} s` },
      { name: 'speed-up', value: `${ratio.toFixed(2)}×`, target: `${TARGET}×`, isMet: ratio >= TARGET },
      {
        name: "the server's peak memory",
        value: /used_memory_peak_human:(\S+)/.exec(memory)?.[1] ?? 'unknown',
      },
      ...(await sizesIn(join(root, 'sizes'))),
    ];
  } finally {
    await Promise.all([...workers.map((worker) => worker.stop('SIGKILL')), valkey.kill()]);
    await removeFolder(root);
  }
}

function sizesIn(directory: string): Promise<Figure[]> {
  const kilobytes = (bytes: number): string => `${Math.round(bytes / 1000)} kB`;
  const figures = readManifest(directory).attempts.map(async ({ id, task }) => {
    const { files } = await readTree(join(directory, 'attempts', id));
    const bytes = [...files.values()].reduce((total, { data }) => total + data.length, 0);
    const label = { attemptId: id, tryId: '', countedUsd: 0 };
    const parcel = await packParcel(directory, 'grade', label, (text) => text);
    const value = `${kilobytes(bytes)} in ${files.size} files, ${kilobytes(parcel.length)} on the server`;
    return { name: `an attempt of ${task}`, value };
  });
  return Promise.all(figures);
}
