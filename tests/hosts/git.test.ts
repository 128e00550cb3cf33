import { existsSync } from 'node:fs';
import { chmod, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fetchCommit, withoutCredentials } from '../../src/support/git.js';
import { scratchFolder } from '../support/scratch.js';
import { serveOnLoopback } from '../support/servers.js';
import { git, makeRepository, setVariables, useEmptyCache, writeFiles } from './repository.js';

test('a branch, a tag and a full or short id each give their commit, with no history', async () => {
  await useEmptyCache();
  const repository = await makeRepository();
  const first = await repository.commit({ version: '1' });
  const second = await repository.commit({ version: '2' });
  await git(repository.folder, 'tag', '--annotate', '--message', 'Two', 'v2');
  const third = await repository.commit({ version: '3' });
  const cases = [
    [undefined, third, '3'],
    ['main', third, '3'],
    ['v2', second, '2'],
    [first.toUpperCase(), first, '1'],
    [second.slice(0, 8), second, '2'],
  ];
  for (const [ref, commit, version] of cases) {
    const fetched = await fetchCommit({ url: `file://${repository.folder}`, ref });
    expect(fetched.commit).toBe(commit);
    expect(await readdir(fetched.folder)).toEqual(['version']);
    expect(await readFile(join(fetched.folder, 'version'), 'utf8')).toBe(version);
  }
});

test('files come out as committed, whatever the attributes and the user’s settings say', async () => {
  await useEmptyCache();
  const repository = await makeRepository();
  await writeFiles(repository.folder, { run: 'a\n' });
  await chmod(join(repository.folder, 'run'), 0o755);
  const text = '$Format:%H$\n';
  await repository.commit({
    '.gitattributes': '* export-ignore export-subst filter=shout\n',
    'é a.txt': text,
  });
  const home = await scratchFolder();
  await writeFiles(home, {
    config: `[core]\nautocrlf=true\nhooksPath=${home}\n[filter "shout"]\nsmudge=tr a-z A-Z\n`,
    'reference-transaction': `#!/bin/sh\ntouch ${home}/ran\n`,
  });
  await chmod(join(home, 'reference-transaction'), 0o755);
  const ref = await git(repository.folder, 'rev-parse', '--short', 'HEAD');
  setVariables({ GIT_CONFIG_GLOBAL: join(home, 'config') });

  const { folder } = await fetchCommit({ url: repository.folder, ref });
  expect(await readFile(join(folder, 'é a.txt'), 'utf8')).toBe(text);
  expect((await stat(join(folder, 'run'))).mode & 0o100).toBe(0o100);
  expect(existsSync(join(home, 'ran'))).toBe(false);
});

test('fetches at once agree, and a cached commit outlives its repository', async () => {
  const cache = await useEmptyCache();
  const repository = await makeRepository();
  const request = { url: repository.folder, ref: await repository.commit({ a: 'a' }) };
  const [one, other] = await Promise.all([fetchCommit(request), fetchCommit(request)]);
  await rm(repository.folder, { recursive: true });
  expect([other, await fetchCommit(request)]).toEqual([one, one]);
  expect(await readdir(join(cache, 'git'))).toHaveLength(1);
});

test('the user’s credential helper is asked, and a refused login is not repeated in the message', async () => {
  await useEmptyCache();
  const repository = await makeRepository();
  const commit = await repository.commit({ a: 'a' });
  await git(repository.folder, 'update-server-info');
  const { url, port } = await serveOnLoopback(async (request, response) => {
    if (request.headers.authorization !== `Basic ${btoa('ann:right')}`)
      return void response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    const file = await readFile(join(repository.folder, '.git', request.url?.split('?')[0] ?? '')).catch(
      () => {},
    );
    response.writeHead(file ? 200 : 404).end(file);
  });
  const home = await scratchFolder();
  setVariables({ GIT_CONFIG_GLOBAL: join(home, 'config') });
  await expect(fetchCommit({ url })).rejects.toThrow(/without asking for a password/);
  const refusal = await fetchCommit({ url: `http://ann:wrong-word@127.0.0.1:${port}` }).catch(String);
  expect(refusal).toContain(`${url} could not be fetched`);
  expect(refusal).not.toContain('wrong-word');

  await writeFiles(home, {
    config: `[credential]\nhelper=store --file=${home}/logins\n`,
    logins: `http://ann:right@127.0.0.1:${port}\n`,
  });
  expect((await fetchCommit({ url })).commit).toBe(commit);
});

test.each([
  [{ url: '--version' }, /not the address of a git repository/],
  [{ url: 'ext::true' }, /not the address of a git repository/],
  [{ url: '.', ref: '--all' }, /not the name of a branch/],
  [{ url: '.', ref: 'main:other' }, /not the name of a branch/],
])('%o is refused', async (request, message) => {
  await expect(fetchCommit(request)).rejects.toThrow(message);
});

test.each([
  ['https://token@example.com/a.git', 'https://example.com/a.git'],
  ['https://ann:p@ss@example.com/a.git?key=1', 'https://example.com/a.git'],
  ['https://ann:pass/word@example.com/a.git', 'https://example.com/a.git'],
  ['https://example.com:8443/@scope/a', 'https://example.com:8443/@scope/a'],
  ['ssh://git@example.com/a.git', 'ssh://git@example.com/a.git'],
])('%s is shown as %s', (url, shown) => {
  expect(withoutCredentials(url)).toBe(shown);
});
