import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { findRubric, readRubric } from '../../src/authoring/rubric/read.js';
import { REQUIREMENT_KINDS } from '../../src/contract/task.js';
import { scratchFolder } from '../support/scratch.js';

const COLUMNS = ['kind', 'id', 'text', 'severity', 'dimension', 'test'] as const;
const PIECES = [
  'lend',
  'Copy',
  '14',
  'né',
  '借',
  '"',
  "'",
  ',',
  ';',
  '\t',
  '|',
  ': ',
  ' #',
  '\\',
  '\n-',
  ' x',
];

const sentence = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 8 })
  .map((pieces) => `So${pieces.join('')}.`);
const optional = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined });
const entry = fc.record({
  kind: fc.constantFrom(...REQUIREMENT_KINDS),
  hasId: fc.boolean(),
  text: sentence,
  severity: fc.constantFrom('critical', 'major', 'minor'),
  dimension: optional(fc.constantFrom('dates', 'stock')),
  test: optional(sentence),
});
const rubric = fc.record({
  brief: sentence,
  conventions: fc.array(sentence, { maxLength: 3 }),
  entries: fc.uniqueArray(entry, { minLength: 1, selector: ({ text }) => text.replace(/\s+/g, ' ') }),
});
const layout = fc.record({
  columns: fc.shuffledSubarray([...COLUMNS], { minLength: COLUMNS.length }),
  separator: fc.constantFrom(',', ';', '\t'),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  encoding: fc.constantFrom('utf8', 'utf16le'),
  mergesKinds: fc.boolean(),
});

type Row = Partial<Record<(typeof COLUMNS)[number], string>>;
type Layout = typeof layout extends fc.Arbitrary<infer Value> ? Value : never;

function sheetOf(rows: Row[], { columns, separator, lineEnd, encoding, mergesKinds }: Layout): Buffer {
  const quote = (cell = '') =>
    /["\n]/.test(cell) || cell.includes(separator) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const lines = rows
    .map((row, index) => (mergesKinds && row.kind === rows[index - 1]?.kind ? { ...row, kind: '' } : row))
    .map((row) => columns.map((column) => quote(row[column])).join(separator));
  return Buffer.from(`\ufeff${[columns.join(separator), ...lines].join(lineEnd)}`, encoding);
}

test('the YAML and the CSV of a rubric read alike, and as they were written', async () => {
  const folder = await scratchFolder();
  const [yaml, csv] = [join(folder, 'a.yaml'), join(folder, 'a.csv')];
  const property = fc.property(rubric, layout, ({ brief, conventions, entries }, chosen) => {
    const rows = entries.map(({ hasId, ...rest }, index) => ({ ...rest, ...(hasId && { id: `r${index}` }) }));
    const lists = REQUIREMENT_KINDS.map((kind) => rows.filter((row) => row.kind === kind));
    const [requirements, boundaries, states] = lists.map((list) =>
      list.map(({ kind: _kind, ...rest }) => rest),
    );
    writeFileSync(
      yaml,
      stringify({
        brief,
        conventions,
        requirements,
        'trust-boundaries': boundaries,
        'forbidden-states': states,
      }),
    );
    const prose = [
      { kind: 'brief', text: brief },
      ...conventions.map((text) => ({ kind: 'convention', text })),
    ];
    writeFileSync(csv, sheetOf([...prose, ...rows], chosen));

    const fromCsv = readRubric(csv);
    expect(fromCsv).toEqual(readRubric(yaml));
    const tidy = (text?: string) => text?.replace(/[\t ]+\n/g, '\n');
    const written = lists
      .flat()
      .map((row) => ({ id: expect.any(String), ...row, text: tidy(row.text), test: tidy(row.test) }));
    expect(fromCsv.requirements).toEqual(written);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a folder has one rubric, and may keep the workbook beside it', async () => {
  const folder = await scratchFolder();
  const add = (name: string) => writeFileSync(join(folder, name), '');
  expect(() => findRubric(join(folder, 'gone'))).toThrow('gone does not exist');
  expect(() => findRubric(folder)).toThrow('has no rubric');
  add('rubric.xlsx');
  expect(() => readRubric(findRubric(folder))).toThrow('is a workbook. In the spreadsheet, use Save As');
  add('Rubric.CSV');
  expect(findRubric(folder)).toBe(join(folder, 'Rubric.CSV'));
  add('rubric.yaml');
  expect(() => findRubric(folder)).toThrow('has Rubric.CSV and rubric.yaml');
});
