import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { loadSkills } from '../../src/agents/skills/load.js';
import { skillDigest } from '../../src/agents/skills/skill.js';
import { UsageError } from '../../src/support/errors.js';
import { folderWith, skillText } from './fixtures.js';

const CHINESE =
  '---\nname: tea\ndescription: >-\n  泡茶的方法。\n  用户提到"绿茶"时使用。\nversion: 1.0.2\n---\n# 泡茶\n';

async function namesOf(...sources: string[]): Promise<string[]> {
  return (await loadSkills(sources)).map(({ name }) => name);
}

async function digestsOf(files: Record<string, string | Buffer>): Promise<string[]> {
  return (await loadSkills([await folderWith(files)])).map(skillDigest);
}

async function refusalOf(...sources: string[]): Promise<string> {
  const error = await loadSkills(sources).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  return String(error);
}

test('a skill is named by its folder, its file, a folder of skills or a repository', async () => {
  const repository = await folderWith({
    'examples/SKILL.md': skillText('example'),
    'skills/README.md': 'Two skills.',
    'skills/green/SKILL.md': CHINESE,
    'skills/green/references/水温.md': '八十度',
    'skills/green/.git/config': 'history',
    'skills/green/.env': 'KEY=made-up',
    'skills/roast/SKILL.md': skillText('402'),
  });
  const green = join(repository, 'skills/green');
  expect(await namesOf(repository)).toEqual(['402', 'tea']);
  expect(await namesOf(join(repository, 'skills'), green)).toEqual(['402', 'tea']);
  expect(await namesOf(join(green, 'SKILL.md'), 'Stripe', 'alipay')).toEqual(['alipay', 'stripe', 'tea']);

  const [skill] = await loadSkills([green]);
  expect(skill?.description).toBe('泡茶的方法。 用户提到"绿茶"时使用。');
  expect([...(skill?.files.keys() ?? [])].sort()).toEqual(['SKILL.md', 'references/水温.md']);
});

test.each<[string, (text: string) => string | Buffer]>([
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('a skill saved with %s is the same skill', async (_name, save) => {
  const script = 'echo tea\n';
  const clean = await digestsOf({ 'SKILL.md': CHINESE, 'brew.sh': script });
  expect(await digestsOf({ 'skill.md': save(`\n${CHINESE}`), 'brew.sh': save(script) })).toEqual(clean);
  expect(await digestsOf({ 'SKILL.md': CHINESE, 'brew.sh': 'echo coffee\n' })).not.toEqual(clean);
});

test('data files keep their bytes', async () => {
  const data = Buffer.from('\ufeffa,b\r\n');
  const [skill] = await loadSkills([await folderWith({ 'SKILL.md': skillText('tea'), 'bill.csv': data })]);
  expect(skill?.files.get('bill.csv')?.data).toEqual(data);
});

test.each<[string, string | Buffer]>([
  ['does not begin with front matter', '# Tea\n---\nname: tea\n---\n'],
  ['does not begin with front matter', '---\nname: tea\n'],
  ['needs "name:"', '---\n---\n'],
  ['needs "name:"', '---\n- tea\n---\n'],
  ['needs "description:"', skillText('tea', '[a, b]')],
  ['line 3', skillText('tea', 'Use it when: always')],
  ['is not allowed', skillText('../tea')],
  ['is not allowed', skillText('Green Tea')],
  ['Shorten it to 64', skillText('t'.repeat(65))],
  ['Shorten it to 1024', skillText('tea', '茶'.repeat(1025))],
  ['Save it as UTF-8', iconv.encode(CHINESE, 'gbk')],
])('a bad SKILL.md is refused by name: %s', async (message, content) => {
  const folder = await folderWith({ 'SKILL.md': content });
  const refusal = await refusalOf(folder);
  expect(refusal).toContain(join(folder, 'SKILL.md'));
  expect(refusal).toContain(message);
});

test('what is not one whole skill is refused', async () => {
  const folder = await folderWith({
    'a/SKILL.md': skillText('tea'),
    'b/SKILL.md': skillText('tea'),
    'large/SKILL.md': skillText('large'),
    'large/film.bin': Buffer.alloc(16 * 1024 * 1024),
    'notes/tea.md': 'Tea',
  });
  expect(await refusalOf(join(folder, 'missing'))).toContain('alipay, stripe');
  expect(await refusalOf(join(folder, 'notes'))).toContain('There is no SKILL.md');
  expect(await refusalOf(join(folder, 'notes/tea.md'))).toContain('is not a skill');
  expect(await refusalOf(join(folder, 'a'), join(folder, 'b'))).toContain('Two skills are named "tea"');
  expect(await refusalOf(join(folder, 'large'))).toContain('more than 16 MiB');

  await symlink(join(folder, 'notes/tea.md'), join(folder, 'a/tea.md'));
  expect(await refusalOf(join(folder, 'a'))).toContain('tea.md (a link out of the folder)');
  await symlink(join(folder, 'b'), join(folder, 'notes/linked'));
  expect(await refusalOf(join(folder, 'notes'))).toContain('is a link out of');
  expect(await namesOf(join(folder, 'notes/linked'))).toEqual(['tea']);
});
