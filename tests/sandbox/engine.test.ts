import { expect, test } from 'vitest';
import { engineFrom } from '../../src/sandbox/container/engine.js';
import { paygym } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

test('an engine that is missing is an error that names the fix, and nothing runs', async () => {
  const cwd = await scratchFolder();
  const args = ['run', 'checkout/classic', '--agent-command', 'true', '--sandbox', 'docker'];
  const run = await paygym(args, { cwd, env: { PAYGYM_CONTAINER_ENGINE: 'no-such-engine' } });
  expect(run.exitCode).toBe(2);
  expect(run.stderr).toMatch(/no-such-engine does not answer.*PAYGYM_CONTAINER_ENGINE/s);
});

test("containers run as the ids that make their files the user's", ({ onTestFinished }) => {
  const { getuid, getgid } = process;
  Object.assign(process, { getuid: () => 501, getgid: () => 20 });
  onTestFinished(() => void Object.assign(process, { getuid, getgid }));
  const userFor = (info: object) => engineFrom('engine', JSON.stringify(info)).user;
  const [own, root] = [
    { uid: 501, gid: 20 },
    { uid: 0, gid: 0 },
  ];
  expect(userFor({ SecurityOptions: ['name=apparmor'] })).toEqual(own);
  expect(userFor({ host: { security: { rootless: false } } })).toEqual(own);
  expect(userFor({ host: { security: { rootless: true } } })).toEqual(root);
  expect(userFor({ SecurityOptions: ['name=rootless'] })).toEqual(root);
  expect(userFor({ OperatingSystem: 'Docker Desktop' })).toEqual(root);
  expect(() => userFor({ ServerErrors: ['Cannot connect'] })).toThrow('Cannot connect');
});
