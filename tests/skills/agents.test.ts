import { readdir } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { commandAgent } from '../../src/agents/command.js';
import { selectSkills } from '../../src/agents/skills/select.js';
import type { Skill } from '../../src/agents/skills/skill.js';
import { planAttempts } from '../../src/run/plan.js';
import { isAlwaysVisible } from '../../src/sandbox/bubblewrap/mounts.js';
import { packageRoot } from '../../src/support/paths.js';
import { callTools, makeJob, makeTask, scriptedAgent, shellCall, treeOf } from '../agents/fixtures.js';
import { skillText } from './fixtures.js';

const TEA: Skill = {
  name: 'tea',
  description: 'Use it\nfor tea.',
  files: treeOf({ 'SKILL.md': skillText('tea'), 'references/水温.md': '八十度', 'cup.png': '\0' }),
};
const PROGRAM = commandAgent('true');
const BASELINE = { ...PROGRAM, name: 'noop', baseline: true };

test('the built-in agent is told of a skill, and reads it with a tool or the shell', async () => {
  const job = await makeJob({ skills: [TEA] });
  const read = (input: object) => ({ name: 'read_skill', input: { name: 'tea', ...input } });
  const results = await callTools(
    job,
    read({}),
    read({ path: './references/水温.md#绿茶' }),
    shellCall('cat ~/.agents/skills/tea/references/*'),
    read({ path: 'missing.md' }),
    read({ path: 'cup.png' }),
    read({ name: 'tee' }),
  );
  expect(results).toEqual([
    skillText('tea'),
    '八十度',
    '八十度\n[exit status 0]',
    expect.stringContaining('files: SKILL.md, references/水温.md, cup.png'),
    'Error: cup.png is not text.',
    expect.stringContaining('Did you mean "tea"?'),
  ]);
  expect(JSON.stringify(job.transcript)).toContain('- tea: Use it for tea.');
  expect((await readdir(job.workspace)).sort()).toEqual(['app.js', 'stub.js']);
});

test('without a skill, the built-in agent hears nothing of skills', async () => {
  const { agent, model } = await scriptedAgent([{ text: 'Done.' }]);
  await agent.work(await makeJob());
  expect(JSON.stringify(model.requests[0]?.body)).not.toMatch(/skill/i);
});

test('a pair are neighbours on one seed, and a baseline runs once', () => {
  const plan = (paired: boolean, trials: number) =>
    planAttempts([makeTask()], [PROGRAM, BASELINE], { trials, seed: 5, paired }, [TEA]).map(
      ({ attempt: { id, seed, skill }, skills }) => [id, seed, skill, skills.length],
    );
  expect(plan(true, 2)).toEqual([
    ['demo-basic__command__1', 5, undefined, 0],
    ['demo-basic__command-with-skill__1', 5, 'tea', 1],
    ['demo-basic__noop__1', 5, undefined, 0],
    ['demo-basic__command__2', 6, undefined, 0],
    ['demo-basic__command-with-skill__2', 6, 'tea', 1],
    ['demo-basic__noop__2', 6, undefined, 0],
  ]);
  expect(plan(false, 1)).toEqual(plan(true, 1).slice(1));
});

test('a study that could not show an effect is refused or warned of', async () => {
  const warnings: string[] = [];
  const select = (choice: Partial<Parameters<typeof selectSkills>[0]>) =>
    selectSkills(
      { sources: ['alipay'], paired: true, agents: [PROGRAM], sandbox: 'bubblewrap', ...choice },
      (message) => warnings.push(message),
    );
  await expect(select({ sources: [] })).rejects.toThrow('Add --skill');
  await expect(select({ agents: [BASELINE] })).rejects.toThrow('reads no skill');
  expect(await select({ agents: [BASELINE], paired: false })).toEqual([]);
  expect(await select({ sandbox: 'none' })).toHaveLength(1);
  expect(warnings).toEqual([expect.stringContaining('uses none'), expect.stringContaining('can still read')]);
  expect(['/usr/share/skills/tea', `${packageRoot}/skills/alipay`].map(isAlwaysVisible)).toEqual([
    true,
    false,
  ]);
});
