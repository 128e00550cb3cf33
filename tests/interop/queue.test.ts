import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import type { AttemptResult } from '../../src/run/records.js';
import { freePort } from '../../src/support/free-port.js';
import { scratchFolder } from '../support/scratch.js';
import { KEY, startFleet } from './queue/fleet.js';
import { PASSWORD, type Valkey } from './queue/valkey.js';
import type { Watched } from './queue/watched.js';

// These mostly wait for leases and reconnections, so they run side by side.

function until(condition: () => boolean | Promise<boolean>): Promise<unknown> {
  return vi.waitUntil(condition, { timeout: 120_000, interval: 25 });
}

async function ends(process: Watched, status: number): Promise<void> {
  expect(await process.exitCode, process.output()).toBe(status);
}

function withoutTimes(results: readonly AttemptResult[]): unknown {
  return JSON.parse(JSON.stringify(results, (name, value) => (name === 'durationMs' ? undefined : value)));
}

function parcelsOn(valkey: Valkey, stage: string): Promise<Buffer[]> {
  return valkey.ask(async (redis) => {
    const [key] = await redis.keys(`paygym:*:${stage}`);
    return key ? redis.hvalsBuffer(key) : [];
  });
}

test.concurrent('a killed worker and two restarts of the server lose and repeat nothing', async (context) => {
  const fleet = await startFleet(context);
  const { agents, gradings, valkey } = fleet;
  gradings.shut();
  const run = await fleet.run('coordinator', '--trials', '12');
  await run.says(/No worker yet\. Start one .* paygym worker --queue redis:/);
  const [doomed, ...others] = await Promise.all([fleet.worker('a'), fleet.worker('b'), fleet.worker('c')]);

  // All three are grading. One dies, and the server is killed and comes back with its data.
  await until(async () => gradings.arrivals === 3 && (await parcelsOn(valkey, 'work')).length === 3);
  const [parcel = Buffer.alloc(0)] = await parcelsOn(valkey, 'work');
  const { files } = JSON.parse(gunzipSync(parcel).toString());
  const sent = files.map(({ base64 }: { base64: string }) => Buffer.from(base64, 'base64')).join('');
  expect(sent).toContain('right [redacted]');
  expect(sent).not.toContain(KEY);
  const wanted = await valkey.ask(async (redis) => redis.scard((await redis.keys('*:wanted')).join()));
  expect(wanted).toBeLessThanOrEqual(6);
  await until(
    async () => (await fleet.files('coordinator')).filter((path) => /agent.json$/.test(path)).length === 3,
  );
  await doomed.stop('SIGKILL');
  await valkey.kill();
  agents.shut();
  gradings.open();
  await valkey.start();

  // The other two are in the middle of an agent's work when the server loses everything. A fourth one is idle.
  await until(() => agents.arrivals === 5);
  await valkey.kill();
  await valkey.loseData();
  await valkey.start();
  others.push(await fleet.worker('d'));
  await until(() => agents.arrivals === 6);
  agents.open();

  await ends(run, 0);
  expect(agents.arrivals).toBe(12);
  expect(fleet.model.requests.map(({ key }) => key)).toEqual(Array(24).fill(KEY));
  expect(others.map((worker) => worker.output()).join('')).toContain('grading finished work');
  const stored = await fleet.files('coordinator');
  expect(stored.filter((path) => /grades\/\d+\.json$/.test(path))).toHaveLength(12);
  expect(await parcelsOn(valkey, 'work')).toEqual([]);
  expect(await parcelsOn(valkey, 'grade')).toEqual([]);

  await ends(await fleet.runAlone('alone', '--trials', '12'), 0);
  const results = await fleet.results('coordinator');
  expect(withoutTimes(results)).toEqual(withoutTimes(await fleet.results('alone')));
  expect(results.slice(0, 2)).toMatchObject([{ score: 0.5 }, { score: 1 }]);
  expect(stored.sort()).toEqual((await fleet.files('alone')).sort());
  for (const path of stored.map((name) => join(fleet.root, 'coordinator/run', name))) {
    if ((await stat(path)).isFile()) expect(await readFile(path, 'utf8')).not.toContain(PASSWORD);
  }
});

test.concurrent('workers refuse what does not fit them, and a fitting one takes it', async (context) => {
  const fleet = await startFleet(context);
  const { serve, allow } = fleet;
  const keys = { OPENAI_API_KEY: KEY };
  const unfit: [Watched, RegExp][] = [
    [
      await fleet.start('edited', [...serve, ...allow], keys, 'Other.'),
      /tiny\/answer has the digest \w+ in the run/,
    ],
    [
      await fleet.start('keyless', [...serve, ...allow], {}),
      /builtin on openai\/scripted: .* Set OPENAI_API_KEY/,
    ],
    [await fleet.start('careful', serve, keys), /start it with --allow-base-url http/],
    [await fleet.start('packless', [...serve, ...allow, '--no-config'], keys), /no task tiny\/answer/],
    [await fleet.start('open', [...serve, ...allow, '--sandbox', 'none'], keys), /the worker --sandbox none/],
  ];
  for (const [worker] of unfit) await worker.says(/Serving/);
  const run = await fleet.run('coordinator', '--agent', 'builtin', '--agent', 'reference');
  await ends(run, 2);
  for (const [worker, reason] of unfit) {
    expect(worker.output()).toMatch(reason);
    expect(run.output()).toMatch(reason);
  }
  expect(run.output()).toContain('Every worker refuses what is left');
  expect(fleet.model.requests).toEqual([]);
  // A baseline needs no key.
  expect(await fleet.results('coordinator')).toMatchObject([{ attempt: { agent: 'reference' } }]);

  await (await fleet.worker('fitting')).says(/Joined run/);
  await ends(await fleet.resume('coordinator'), 0);
  expect(await fleet.results('coordinator')).toMatchObject([{ outcome: 'graded' }, { outcome: 'graded' }]);
});

test.concurrent('a worker drains, and resume collects what was finished without a coordinator', async (context) => {
  const fleet = await startFleet(context);
  const { agents, valkey } = fleet;
  agents.shut();
  const [draining, hasty] = await Promise.all([fleet.worker('draining'), fleet.worker('hasty')]);
  const run = await fleet.run('coordinator', '--trials', '3');
  await until(() => agents.arrivals === 2);
  await run.stop('SIGKILL');
  for (const worker of [draining, hasty]) {
    worker.signal('SIGTERM');
    await worker.says(/Finishing the attempts in progress/);
  }
  // A signal that follows at once counts as an echo of the first.
  const again = setInterval(() => hasty.signal('SIGTERM'), 200);
  await ends(hasty, 130).finally(() => clearInterval(again));
  agents.open();
  await ends(draining, 0);
  expect(agents.arrivals).toBe(2);
  expect(await parcelsOn(valkey, 'grade')).toHaveLength(1);

  const interrupted = await fleet.resume('coordinator');
  await interrupted.says(/\[1\/3\]/);
  interrupted.signal('SIGINT');
  await ends(interrupted, 130);
  expect(interrupted.output()).toContain(`paygym resume run --queue ${valkey.url}`);
  expect(await parcelsOn(valkey, 'grade')).toEqual([]);

  await fleet.worker('later');
  await ends(await fleet.resume('coordinator'), 0);
  expect(await fleet.results('coordinator')).toHaveLength(3);
  // Only the try that was cut off was made again.
  expect(agents.arrivals).toBe(4);
});

test.concurrent('two runs share workers, one with a budget and the other with a skill', async (context) => {
  const fleet = await startFleet(context);
  await Promise.all([fleet.worker('a'), fleet.worker('b')]);
  const capped = await fleet.run('capped', '--trials', '20', '--max-run-cost', '6');
  const skilled = await fleet.run(
    'skilled',
    '--skill',
    join(import.meta.dirname, '../../templates/pack/skills'),
  );
  await ends(skilled, 0);
  await ends(capped, 1);
  expect(capped.output()).toContain('budget of $6 is spent');
  const hasSkill = ({ body }: { body: unknown }): boolean => JSON.stringify(body).includes('careful-calls');
  expect(fleet.model.requests.filter(hasSkill)).toHaveLength(2);
  const spentUsd = (): number => fleet.model.requests.filter((request) => !hasSkill(request)).length;
  expect(spentUsd()).toBeGreaterThanOrEqual(6);
  // Each worker may have a call in flight, and begin one more before it hears of the other's.
  expect(spentUsd()).toBeLessThanOrEqual(10);

  await ends(await fleet.resume('capped', '--max-run-cost', '14'), 1);
  expect(spentUsd()).toBeGreaterThanOrEqual(14);
  expect(spentUsd()).toBeLessThanOrEqual(18);
});

test('TLS works, and a bad address or password is explained without showing the password', async (context) => {
  const [certificate, key] = [
    join(await scratchFolder(), 'cert.pem'),
    join(await scratchFolder(), 'key.pem'),
  ];
  const subject = ['-subj', '/CN=queue', '-addext', 'subjectAltName=IP:127.0.0.1'];
  await execa('openssl', [
    'req',
    '-x509',
    '-newkey',
    'rsa:2048',
    '-nodes',
    ...subject,
    '-keyout',
    key,
    '-out',
    certificate,
  ]);
  const port = await freePort();
  const tls = ['--tls-port', String(port), '--tls-cert-file', certificate, '--tls-key-file', key];
  const fleet = await startFleet(context, [...tls, '--tls-auth-clients', 'no']);
  const secure = `rediss://:${PASSWORD}@127.0.0.1:${port}`;
  const env = { NODE_EXTRA_CA_CERTS: certificate, PAYGYM_QUEUE_PASSWORD: '' };
  const worker = await fleet.start('worker', ['worker', '--queue', secure], env);
  const run = await fleet.start('coordinator', ['run', '--agent', 'reference', '--queue', secure], env);

  const mistakes: [string, RegExp][] = [
    [secure, /Cannot reach the queue at rediss:.*self.signed certificate/],
    [fleet.valkey.url.replace('//', `//:${PASSWORD}x@`), /did not accept the password/],
    [`redis://:${PASSWORD}@127.0.0.1:${await freePort()}`, /Cannot reach the queue .*ECONNREFUSED/],
    [`http://:${PASSWORD}@127.0.0.1`, /--queue must be a URL/],
  ];
  for (const [url, message] of mistakes) {
    const failed = await fleet.start(
      'mistaken',
      ['run', '--agent', 'noop', '--queue', url, '--out', 'run'],
      {},
    );
    await ends(failed, 2);
    expect(failed.output()).toMatch(message);
    expect(failed.output()).not.toContain(PASSWORD);
  }
  await expect(fleet.files('mistaken')).rejects.toThrow('ENOENT');
  await ends(run, 0);
  expect(run.output() + worker.output()).not.toContain(PASSWORD);
});
