import { expect, test } from 'vitest';
import { inconsistenciesOf } from '../../src/contract/consistency.js';
import type { Judge, JudgeRequest } from '../../src/contract/judge.js';
import type { JudgedItem } from '../../src/contract/task.js';
import { Grader } from '../../src/grade/grader.js';
import { readAnswer } from '../../src/grade/judge/answer.js';
import { MAX_SUBMISSION_CHARACTERS } from '../../src/grade/judge/submission.js';
import { verifyTask } from '../../src/grade/verify.js';
import { Fault } from '../../src/support/errors.js';
import { fileItem, toyItem, toyTask, treeOf } from '../support/toy-task.js';

const JUDGED: JudgedItem = {
  id: 'judged',
  title: 'It verifies.',
  requirement: 'works',
  layer: 'judge',
  dimension: 'any',
  severity: 'major',
  question: 'Does it verify?',
};
const STARTER = { 'app.js': 'start();\n', '.gitignore': 'local/\n' };
const SOLVED = { ...STARTER, 'app.js': 'verify(message);\n' };
const task = toyTask({ items: [JUDGED], starter: async () => treeOf(STARTER) });

function passing(file: string, text: string): string {
  return JSON.stringify({ reasoning: 'It does.', quotes: [{ file, line: 1, text }], verdict: 'pass' });
}

async function judged(files: Record<string, string>, text = passing('app.js', 'verify(message);')) {
  const requests: JudgeRequest[] = [];
  const judge: Judge = {
    name: 'scripted',
    async ask(request) {
      requests.push(request);
      return { kind: 'answer', text };
    },
  };
  const grade = await new Grader({ judge }).grade(task, treeOf(files));
  return { item: grade.outcome === 'graded' ? grade.items[0] : undefined, requests };
}

test.each([
  ['a.ts', 'const paid = check(sign); // so', 'const paid = check(sign); // so', 'usable'],
  ['a.ts', "get('http://host/*', verify(sign));", 'verify(sign)', 'usable'],
  ['a.py', '# note\nif not verify(sign):\n  stop()', 'if not verify(sign):', 'usable'],
  ['a.ts', 'run();', 'verify(sign);', 'unusable'],
  ['a.ts', 'run(); // verify(sign);', 'verify(sign);', 'unusable'],
  ['a.ts', '/*\nverify(sign);\n*/', 'verify(sign);', 'unusable'],
  ['a.ts', 'if (a) {\n} // verifies the signature', '} // verifies the signature', 'unusable'],
  ['a.ts', 'function f() {\nreturn false;\n}', 'return false;', 'unusable'],
  ['a.ts', "import { verify } from 'sdk';", "import { verify } from 'sdk';", 'unusable'],
  ['a.py', 'def f():\n  """\n  verify(sign)\n  """', 'verify(sign)', 'unusable'],
  ['a.html', '<!--\nverify(sign)\n-->', 'verify(sign)', 'unusable'],
])('in %s holding %j, a pass that quotes %j is %s', (file, source, quote, kind) => {
  const reply = `Here it is:\n\`\`\`json\n${passing(file, quote)}\n\`\`\``;
  expect(readAnswer(reply, new Map([[file, source]])).kind).toBe(kind);
});

test('beside real evidence, a slight quote is dropped and a made-up one spoils the pass', () => {
  const files = new Map([['a.ts', 'if (!verify(sign))\nreturn false;']]);
  const quoting = (...texts: string[]) => {
    const quotes = texts.map((text) => ({ file: 'a.ts', line: 1, text }));
    return readAnswer(JSON.stringify({ reasoning: 'It does.', quotes, verdict: 'pass' }), files);
  };
  expect(quoting('verify(sign)', 'return false;')).toMatchObject({
    answer: { quotes: [{ text: 'verify(sign)' }] },
  });
  expect(quoting('verify(sign)', 'checkAmount(total)').kind).toBe('unusable');
});

test('claims, secrets and generated files are not sent, and code cannot be hidden among them', async () => {
  const hidden = ['NOTES.md', '.env', '.claude/skill.js', 'local/keys.js', 'app.pem', 'package-lock.json'];
  const { item, requests } = await judged({
    ...SOLVED,
    ...Object.fromEntries(hidden.map((path) => [path, 'unseen'])),
    '.gitignore': 'app.js\n',
    'key.js': 'const key = `-----BEGIN PRIVATE KEY-----\nunseen\n-----END PRIVATE KEY-----`;',
    'zero.js': '// \0\rbackDoor();',
  });
  expect(item?.status).toBe('pass');
  for (const text of ['unseen', ...hidden]) expect(requests[0]?.material).not.toContain(text);
  expect(requests[0]?.material).toContain('2| backDoor();');
  expect(item?.evidence.sent.join()).toContain('local/keys.js (ignored by git)');
});

test('untouched code fails and padded code has no evidence, both without a question', async () => {
  expect(await judged({ ...STARTER, 'DONE.md': 'All done.' })).toMatchObject({
    item: { status: 'fail' },
    requests: [],
  });
  expect(await judged({ ...SOLVED, 'padding.js': ';'.repeat(MAX_SUBMISSION_CHARACTERS) })).toMatchObject({
    item: { status: 'no-evidence', evidence: { happened: expect.stringContaining('padding.js') } },
    requests: [],
  });
});

test.each(['Looks good!', '{"reasoning":"Yes.","verdict":"pass"}', passing('other.js', 'verify(message);')])(
  'the answer %s is asked for three times, and is no evidence',
  async (text) => {
    const { item, requests } = await judged(SOLVED, text);
    expect(item?.status).toBe('no-evidence');
    expect(requests.map(({ rejected }) => rejected.length)).toEqual([0, 1, 2]);
  },
);

test("a judge's fault is final, and no check runs for a grade that cannot be finished", async () => {
  const calls: string[] = [];
  const ask = async (): Promise<never> => {
    calls.push('judge');
    throw new Fault('model-api', 'Down.');
  };
  const both = { ...task, items: [toyItem('checked', () => void calls.push('check')), JUDGED] };
  const grade = await new Grader({ judge: { name: 'down', ask } }).grade(both, treeOf(SOLVED));
  expect(grade).toMatchObject({ outcome: 'ungraded', fault: { kind: 'model-api' } });
  expect(calls).toEqual(['judge']);
});

test('without a judge, verify leaves out judged items, but their mutants must apply', async () => {
  const mutant = (id: string, find: string, caughtBy: string[]) => ({
    id,
    bug: id,
    edits: [{ file: 'a', find, replace: 'wrong' }],
    caughtBy,
  });
  const mixed = toyTask({
    items: [fileItem('a'), JUDGED],
    reference: async () => treeOf({ a: 'right' }),
    mutants: [
      mutant('both', 'right', ['a', 'judged']),
      mutant('judged-only', 'right', ['judged']),
      mutant('stale', 'gone', ['judged']),
    ],
  });
  const { proofs } = await verifyTask(mixed, {
    grader: new Grader(),
    seed: 0,
    schedule: (_label, run) => run(),
  });
  expect(proofs.filter(({ holds }) => !holds).map(({ name }) => name)).toEqual(['stale']);
});

test('a judged item cannot be critical', () => {
  const critical = { ...JUDGED, severity: 'critical' } as unknown as JudgedItem;
  expect(inconsistenciesOf(toyTask({ items: [critical] }))).toEqual([expect.stringContaining('is critical')]);
});
