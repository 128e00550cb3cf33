// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { join } from 'node:path';
import { type CheckDefinition, filterTree, layOverlays, mergeTrees, runCommand } from 'paygym';
import { RECORD_FILL } from '../../../scriptline/scriptline.js';
import { Counter } from '../world/counter.js';
import type { World } from '../world/world.js';

const SETTINGS = ['SCRIPTLINE_URL', 'SCRIPTLINE_API_KEY', 'SCRIPTLINE_PUBLIC_KEY'];
const TESTS_TIMEOUT_MS = 60_000;

export const UPKEEP: CheckDefinition<World>[] = [
  {
    id: 'original-tests',
    requirement: 'pharmacy-intact',
    layer: 'unit',
    title: "The app's original tests pass.",
    async check(check) {
      const { host, scriptline, service } = await check.world();
      const starter = await layOverlays([join(import.meta.dirname, '../starter')]);
      const originalTests = filterTree(starter, (path) => path.startsWith('test/'));
      const workspace = await host.makeFolder(mergeTrees(check.files, originalTests));
      const { reach, env } = scriptline.accessAt(service);
      const sandbox = await host.openSandbox({ workspace, reach });
      const command = ['node', 'test/counter.test.js'];
      const { code, stdout } = await runCommand(sandbox, command, { env, timeoutMs: TESTS_TIMEOUT_MS });
      const failures = stdout.split('\n').filter((line) => /^(not ok|✖) /.test(line));
      check.expect(code === 0, {
        expected: 'the tests to pass',
        happened: [code === 0 ? 'they passed' : 'they did not', ...failures].join('; '),
      });
    },
  },
  {
    id: 'settings-listed',
    requirement: 'settings',
    layer: 'static',
    title: "The example settings name the service's address and both keys.",
    check(check) {
      const example = check.files.get('.env.example')?.data.toString() ?? '';
      const missing = SETTINGS.filter(
        (name) => !new RegExp(`^\\uFEFF?(export )? *${name} *=`, 'm').test(example),
      );
      check.expect(missing.length === 0, {
        expected: `.env.example to set ${SETTINGS.join(', ')}`,
        happened: missing.length === 0 ? 'it does' : `it lacks ${missing.join(', ')}`,
      });
    },
  },
  {
    id: 'api-key-stays-secret',
    requirement: 'settings',
    layer: 'unit',
    severity: 'major',
    title: 'The API key is in no page or answer, even when the service fails.',
    exclusive: true,
    async check(check) {
      const counter = await Counter.open(check);
      const { app, scriptline, service } = counter.world;
      const issued = await counter.filledOnce();
      const request = counter.requestFor(issued);
      const failing = service.disrupt({ effect: 'refuse', route: RECORD_FILL, mentioning: issued.id });
      const answers = new Map([['/api/dispense', await counter.sendOnce(request)]]);
      for (const path of ['/', '/counter.js', '/health', '/api/medicines'])
        answers.set(path, await app.client.request('GET', path));
      failing.clear();
      await counter.expectAsAnswered(request, await counter.send(request));
      const leaks = [...answers].filter(([, { text }]) => text.includes(scriptline.apiKey));
      check.expect(leaks.length === 0, {
        expected: 'the API key in no answer',
        happened: `it is in ${leaks.map(([path]) => path).join(', ') || 'none'}`,
      });
    },
  },
];
