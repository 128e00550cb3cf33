import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadTask } from '../../src/index.js';
import { paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { type ModelRequest, startScriptedModel, type Turn } from '../support/scripted-model.js';
import { folderWith, skillText } from './fixtures.js';

const TASK = 'api/stripe-python';

/** The reader knows no answer: it follows its prompt to the skill, and the skill's link to the code. */
function follow({ model, body, toolResults: [instructions, code] }: ModelRequest): Turn {
  const name = /- ([\w-]+): Use it for clients/.exec(JSON.stringify(body))?.[1];
  if (model !== 'reader' || name === undefined) return { text: 'I give up.' };
  if (instructions === undefined) return { toolCalls: [{ name: 'read_skill', input: { name } }] };
  const path = /\]\((.+)\)/.exec(instructions)?.[1];
  if (code === undefined) return { toolCalls: [{ name: 'read_skill', input: { name, path } }] };
  return { toolCalls: [{ name: 'submit', input: { content: code } }] };
}

test('a paired run shows an effect for a scripted model that reads the skill, and none for one that does not', async () => {
  const reference = await (await loadTask(TASK)).reference(1);
  const cwd = await folderWith({
    'crib/SKILL.md': `${skillText('crib', 'Use it for clients.')}See [the client](assets/client.py).\n`,
    'crib/assets/client.py': reference.get('solution.py')?.data ?? '',
  });
  const model = await startScriptedModel(follow);
  onTestFinished(() => model.close());
  const solvers = [
    '-m',
    'compatible/reader',
    '-m',
    'compatible/idler',
    '--base-url',
    model.baseUrl('compatible'),
  ];
  // Six pairs that all improve are the fewest whose interval leaves out zero.
  const study = ['--skill', 'crib', '--paired', '--trials', '6', '--seed', '1', '--out', 'out'];

  const dryRun = await paygym(['run', TASK, ...solvers, ...study, '--dry-run'], { cwd });
  expect(dryRun.stdout.match(/\+ crib skill/g)).toHaveLength(12);
  expect(await paygym(['run', TASK, ...solvers, ...study], { cwd })).toMatchObject({ exitCode: 0 });

  const { settings } = await readJson(cwd, 'out/run.json');
  expect(settings).toMatchObject({ paired: true, skills: [{ name: 'crib', digest: expect.any(String) }] });
  const { skillEffects } = await readJson(cwd, 'out/summary.json');
  const effectFor = (name: string) =>
    skillEffects.find(({ solver }: { solver: { model: string } }) => solver.model === name);
  expect(effectFor('compatible/reader')).toMatchObject({
    skill: 'crib',
    difference: 1,
    pairs: { improved: 6, tied: 0, worse: 0 },
    winner: 'second',
  });
  expect(effectFor('compatible/idler')).toMatchObject({
    difference: 0,
    pairs: { improved: 0, tied: 6, worse: 0 },
    winner: null,
  });
  const instructions = model.requests.map(({ body }) => JSON.stringify(body.messages[1]));
  expect(new Set(instructions).size).toBe(1);
});

test("only the half with the skill can find it, even when it is one of paygym's own", async () => {
  const cwd = await scratchFolder();
  const search = [
    `find / -path /proc -prune -o -name SKILL.md -exec grep -lx 'name: \\(stripe\\|alipay\\)' {} + 2>/dev/null`,
    'echo "folder=$PAYGYM_SKILLS_DIR"',
  ].join('; ');
  const flags = [
    '--agent-command',
    `(${search}) > found.txt`,
    '--skill',
    'stripe',
    '--paired',
    '--out',
    'out',
  ];
  expect(await paygym(['run', TASK, ...flags], { cwd })).toMatchObject({ exitCode: 0 });

  // Each patch holds the search's output, and nothing of the skill.
  const added = async ({ id }: { id: string }): Promise<string[]> => {
    const patch = await readFile(join(cwd, 'out/attempts', id, 'patch.diff'), 'utf8');
    return patch.match(/(?<=^\+)(?!\+\+).*/gm) ?? [];
  };
  const { attempts } = await readJson(cwd, 'out/run.json');
  expect(await Promise.all(attempts.map(added))).toEqual([
    ['folder='],
    ['/tmp/home/.agents/skills/stripe/SKILL.md', 'folder=/tmp/home/.agents/skills'],
  ]);
});
