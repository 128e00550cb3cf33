import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { onlyAttempt, paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { serveOnLoopback } from '../support/servers.js';
import { makeRepository, writeFiles } from './repository.js';

/** Answers with `greeting`, unless it can reach the registry. */
const server = (greeting: string, registry: string) => `
require('node:http').createServer(async (request, response) => {
  const isOnline = await fetch('${registry}/from-app').then(() => true, () => false);
  response.end(isOnline ? 'online' : ${greeting});
}).listen(process.env.PORT);
`;

const packFile = (commit: string) => `
import { defineTask, hostProject, startApp } from 'paygym';
const task = defineTask({
  id: 'hosted/greet',
  ...hostProject({
    folder: import.meta.dirname + '/greet',
    repository: process.env.UPSTREAM,
    commit: '${commit}',
    install: { command: 'node install.mjs', files: ['install.mjs', 'greeter.lock'], produces: ['packages'] },
    env: { NODE_PATH: '$WORKSPACE/packages' },
    generated: ['build'],
  }),
  startWorld: (host) => startApp(host, { command: 'node server.cjs' }),
  checks: [{
    id: 'greets', title: 'It greets.', requirement: 'greets',
    async check(check) {
      const { text } = await (await check.world()).app.client.request('GET', '/');
      check.expect(text === 'hello', { expected: 'hello', happened: text });
    },
  }],
  mutants: [{
    id: 'shouts', bug: 'It shouts.', caughtBy: ['greets'],
    edits: [{ file: 'server.cjs', find: "require('greeter')", replace: "require('greeter') + '!'" }],
  }],
});
export default { name: 'hosted', tasks: [task] };
`;

const INSTALLER = `
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
const response = await fetch(process.env.npm_config_registry + '/greeter-' + readFileSync('greeter.lock'));
mkdirSync('packages');
writeFileSync('packages/greeter.js', await response.text());
`;

test('a task on a pinned commit is verified, run, started and graded on one install', async () => {
  const requests: (string | undefined)[] = [];
  const registry = await serveOnLoopback((request, response) => {
    requests.push(request.url);
    response.end("module.exports = 'hello';");
  });
  const repository = await makeRepository();
  await repository.commit({ 'install.mjs': INSTALLER, 'greeter.lock': '0' });
  const commit = await repository.commit({
    'server.cjs': server("'todo'", registry.url),
    'greeter.lock': '1',
  });
  await repository.commit({ 'server.cjs': 'broken later', 'greeter.lock': '2' });
  const cwd = await scratchFolder();
  await writeFiles(cwd, {
    'pack/pack.ts': packFile(commit),
    'pack/greet/rubric.yaml':
      'title: Greet\nbrief: Greet.\nconventions: GET /\nrequirements: [{ id: greets, text: It greets. }]',
    'pack/greet/reference/server.cjs': server("require('greeter')", registry.url),
  });
  const env = {
    PAYGYM_CACHE: join(cwd, 'cache'),
    UPSTREAM: `file://${repository.folder}`,
    npm_config_registry: registry.url,
  };
  const succeed = async (...args: string[]) => {
    const result = await paygym([...args, '--pack', 'pack'], { cwd, env });
    expect(result.exitCode, result.stdout + result.stderr).toBe(0);
    return result.stdout;
  };

  await succeed('verify');
  expect(requests).toEqual(['/greeter-1']);
  await rm(repository.folder, { recursive: true });

  const agent = `{ node -p "require('greeter')"; touch packages/new 2>/dev/null || echo read-only
    node -e "fetch('${registry.url}/from-agent').catch(() => console.log('offline'))"; } > notes
    mkdir build; echo built > build/app; echo 9 > greeter.lock`;
  await succeed('run', '--agent-command', agent, '--out', 'run');
  const attempt = await onlyAttempt(join(cwd, 'run'));
  const patch = await readFile(join(attempt, 'patch.diff'), 'utf8');
  expect(patch.match(/^\+.*/gm)).toEqual([
    '+++ b/greeter.lock',
    '+9',
    '+++ b/notes',
    '+hello',
    '+read-only',
    '+offline',
  ]);
  expect(await readJson(attempt, 'result.json')).toMatchObject({ outcome: 'graded', score: 0 });

  await succeed('start', 'hosted/greet', "Ann's", '--reference');
  const byHand = await execa(
    'sh',
    ['-c', `. ./.paygym-env; node -p "require('greeter')"; git status --short`],
    {
      cwd: join(cwd, "Ann's"),
    },
  );
  expect(byHand.stdout).toBe('hello');
  expect(JSON.parse(await succeed('grade', 'hosted/greet', "Ann's", '--json')).score).toBe(1);
  expect(requests).toEqual(['/greeter-1']);

  await writeFiles(cwd, { 'pack/greet/starter/greeter.lock': '3' });
  await succeed('start', 'hosted/greet', 'again');
  expect(requests).toEqual(['/greeter-1', '/greeter-3']);
});
