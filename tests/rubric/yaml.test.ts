import { expect, test } from 'vitest';
import { readRubric } from '../../src/authoring/rubric/read.js';
import { rubricFile } from '../support/rubric-file.js';

const read = async (content: string) => readRubric(await rubricFile('loans.yaml', content));

test('an entry is a sentence or has keys, in any spelling', async () => {
  const rubric = await read(`Title: Loans # For now.
conventions: [One, Two]
Forbidden states:
  - ID: REQ 1
    text: A copy is lent twice. # Seen in May.
    Severity: Critical # Agreed.
    how to test: [Lend it., Lend it again.]
trust_boundary:
  - "Card #5: never trusted."
`);
  expect(rubric).toEqual({
    title: 'Loans',
    brief: '',
    conventions: '- One\n- Two',
    requirements: [
      {
        id: expect.stringMatching(/^card-5-never-trusted-\w{6}$/),
        kind: 'trust-boundary',
        severity: 'critical',
        text: 'Card #5: never trusted.',
      },
      {
        id: 'REQ-1',
        kind: 'forbidden-state',
        text: 'A copy is lent twice.',
        severity: 'critical',
        test: 'Lend it.\nLend it again.',
      },
    ],
  });
});

test('a derived id survives sorting and retyping, and not a change of wording', async () => {
  const idsOf = async (...texts: string[]) =>
    (await read(`requirements: ${JSON.stringify(texts)}`)).requirements.map(({ id }) => id);
  const [three, five, chinese] = await idsOf(
    'A reader may borrow at most 3 books.',
    'A reader may borrow at most 5 books.',
    '不得重复借出。',
  );
  // Checks name these, so they may never change.
  expect([three, five, chinese]).toMatchInlineSnapshot(`
    [
      "reader-may-borrow-at-c16b9a",
      "reader-may-borrow-at-38b126",
      "entry-21fad4",
    ]
  `);
  expect(await idsOf('不得重复借出', 'a reader may  borrow at most 3 books')).toEqual([chinese, three]);
});

test.each([
  ['title: A\nrequirments: [A.]', 'line 2: Unknown key "requirments". Did you mean "requirements"?'],
  [
    'requirements:\n- text: A.\n  severty: critical',
    'line 3: Unknown key "severty". Did you mean "severity"?',
  ],
  ['requirements:\n- text: A.\n  severity: urgent', 'line 3: Unknown severity "urgent"'],
  ['requirements:\n- text: A.\nseverity: critical', 'line 3: "severity" belongs to an entry'],
  ['requirements:\n- text: A.\n- severity: critical', 'line 3: This entry has no "text"'],
  [
    'requirements:\n- text: A.\n  severity: critical\n  priority: minor',
    'line 4: "priority" is already set on line 3',
  ],
  ['requirements: [A.]\nrequirements: [B.]', 'line 2: "requirements" is already set on line 1'],
  ['requirements:\n- One rule: lend once.', 'line 2: Unknown key "One rule". Put quotes'],
  ['requirements:\n- Card #5 is refused.', 'line 2: YAML drops all that follows " #"'],
  ['requirements:\n  One.\n  Two.', 'line 1: "requirements" is a list'],
  ['- A.', 'line 1: Put "requirements:"'],
  ['requirements:\n\t- A.', 'line 2: This is not valid YAML'],
  ['', 'has no requirement'],
])('%j is refused', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('a forbidden state is critical unless it says otherwise, and a plain requirement is not', async () => {
  const { requirements } = await read(`
requirements: [A loan is due in 14 days.]
forbidden-states:
  - A copy is out twice.
  - { text: A reminder is sent twice., severity: minor }
`);
  expect(requirements.map(({ severity }) => severity)).toEqual([undefined, 'critical', 'minor']);
});
