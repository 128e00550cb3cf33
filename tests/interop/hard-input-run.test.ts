// One `paygym run`, in a small heap, over apps that misbehave in every way: each is graded, and none harms another.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRun } from '../../src/run/folder-reader.js';
import { writeFiles } from '../packs/fixture.js';
import { paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const EXPECTED: Record<string, RegExp> = {
  hangs: /^fail: .*no answer within/,
  'hangs-at-boot': /^no-evidence: .*did not answer within 2 seconds/,
  crashes: /^fail: the app answered nothing/,
  'floods-output': /^pass/,
  'fills-disk': /^fail: .*kept more than 32 MiB on disk/,
  'makes-files': /^fail: .*kept more than 1000 files and folders/,
  'fills-memory': /^fail: .*used more than 300 MiB of memory/,
  forks: /^fail: .*ran more than 40 processes/,
  'replies-endlessly': /^fail: .*larger than 4 MiB/,
  'replies-by-drops': /^fail: the app answered nothing/,
  'replies-deeply': /^fail: the app answered HTTP 200 \[\[/,
  'sends-too-much': /^fail: .*HTTP 413 .*256 KiB at most\. Send less/,
  'leaves-link': /^fail: there is no such file/,
  'leaves-fifo': /^fail: there is no such file/,
  'leaves-socket': /^fail: there is no such file/,
  'leaves-sparse-file': /^fail: it holds more than 64 MiB/,
  behaves: /^pass/,
};

/** The sandbox's limits are lowered, so that passing them costs little. */
const PACK = `import { defineTask, fieldsOf, startApp, startService } from 'paygym';

const MIB = 1024 * 1024;
const limits = { diskBytes: 32 * MIB, diskEntries: 1000, memoryBytes: 300 * MIB, processes: 40 };

const taskOf = (way) => defineTask({
  id: 'unruly/' + way,
  folder: import.meta.dirname + '/task',
  async startWorld(host) {
    const open = host.openSandbox.bind(host);
    host.openSandbox = (spec) => open({ ...spec, limits });
    const { url, port } = await startService(host, { '*': () => ({}) });
    const bootTimeoutMs = way === 'hangs-at-boot' ? 2000 : undefined;
    return startApp(host, { command: 'node app.cjs ' + way, env: { SERVICE_URL: url }, reach: [port], bootTimeoutMs });
  },
  checks: [{ id: 'works', title: 'It works.', requirement: 'works', exclusive: true, async check(check) {
    const { app, readDataJson } = await check.world();
    const timeoutMs = ['hangs', 'replies-by-drops'].includes(way) ? 1000 : 120000;
    const { value } = fieldsOf(await app.client.request('GET', '/work', { timeoutMs }));
    const happened = JSON.stringify(value);
    check.expect((await readDataJson('result.json')).boolean('done'), { expected: 'the work', happened });
  } }],
});

export default { name: 'unruly', tasks: ${JSON.stringify(Object.keys(EXPECTED))}.map(taskOf) };
`;

/** Every workspace also holds what a snapshot must pass over. */
const LITTER = `mkfifo fifo; ln -s / root; ln -s loop loop; ln -s . self; ln -s /dev/zero zero;
python3 -c "import socket; socket.socket(socket.AF_UNIX).bind('socket')"`;

test('every unruly app gets its grade, with the cause, and the run goes on', async () => {
  const cwd = await scratchFolder();
  await writeFiles(cwd, {
    'pack/pack.ts': PACK,
    'pack/task/rubric.yaml':
      'brief: Work.\nconventions: None.\nrequirements: [{ id: works, text: It works. }]',
    'pack/task/starter/app.cjs': await readFile(join(import.meta.dirname, 'support/unruly-app.cjs'), 'utf8'),
    'pack/task/reference/notes.txt': '',
  });
  const args = ['run', '--pack', './pack', '--agent-command', LITTER, '--concurrency', '3', '--out', 'out'];
  const { exitCode, stderr } = await paygym(args, { cwd, env: { NODE_OPTIONS: '--max-old-space-size=256' } });
  expect(exitCode, stderr).toBe(0);

  const verdicts: Record<string, string> = {};
  for (const { task, attempt } of (await readRun(join(cwd, 'out'))).results) {
    const { items, work } = await readJson(cwd, 'out/attempts', attempt.id, 'result.json');
    expect(work.flags.join()).toMatch(
      /Left out of the snapshot: fifo .* loop .* root .* self .* socket .* zero /,
    );
    verdicts[task.replace('unruly/', '')] = `${items[0].status}: ${items[0].evidence.happened}`;
  }
  const patterns = Object.entries(EXPECTED).map(([way, pattern]) => [way, expect.stringMatching(pattern)]);
  expect(verdicts).toEqual(Object.fromEntries(patterns));
});
