import { expect, test } from 'vitest';
import { readRubric } from '../../src/authoring/rubric/read.js';
import { UsageError } from '../../src/support/errors.js';
import { rubricFile } from '../support/rubric-file.js';

const read = async (content: string | Buffer) => readRubric(await rubricFile('loans.csv', content));

const CLEAN = `kind,id,text,severity,dimension,test
title,,Loans,,,
requirement,due,A loan is due in 14 days.,major,dates,Borrow a book.
forbidden-state,twice,A café's copy is lent twice.,critical,stock,
forbidden-state,lost,A loan has no reader.,minor,stock,
`;

const LOANS = {
  title: 'Loans',
  brief: '',
  conventions: '',
  requirements: [
    {
      id: 'due',
      kind: 'requirement',
      text: 'A loan is due in 14 days.',
      severity: 'major',
      dimension: 'dates',
      test: 'Borrow a book.',
    },
    {
      id: 'twice',
      kind: 'forbidden-state',
      text: "A café's copy is lent twice.",
      severity: 'critical',
      dimension: 'stock',
    },
    {
      id: 'lost',
      kind: 'forbidden-state',
      text: 'A loan has no reader.',
      severity: 'minor',
      dimension: 'stock',
    },
  ],
};

const withRows = (change: (cells: string[], index: number) => string[]) =>
  CLEAN.trimEnd()
    .split('\n')
    .map((row, index) => change(row.split(','), index).join(','))
    .join('\n');

test.each<[string, string | Buffer]>([
  ['nothing unusual', CLEAN],
  ['a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['semicolons', CLEAN.replaceAll(',', ';')],
  ['a sep= line', `sep=~\n${CLEAN.replaceAll(',', '~')}`],
  ['tabs in UTF-16', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
  ['quotes and spaces around every cell', withRows((cells) => cells.map((cell) => ` "${cell}" `))],
  ['its columns reversed', withRows((cells) => cells.reverse())],
  ['empty columns', withRows((cells) => ['', ...cells, '', ''])],
  [
    'a column of notes',
    withRows((cells, index) => [...cells, index === 0 ? 'Notes' : '"Ask Ann; she knows, too"']),
  ],
  [
    'other names for its columns',
    CLEAN.replace(/.*/, 'Type,REF,Requirement,Priority (critical or not),Category,How to test?'),
  ],
  [
    'other spellings',
    CLEAN.replaceAll('forbidden-state', 'Forbidden States')
      .replace('critical', 'CRITICAL')
      .replace('stock', 'Stock'),
  ],
  ['rows above the header', `Requirements\n"Saved on 1 May, by Ann",,\n\n${CLEAN}`],
  ['its title above the header', `Title:,Loans\n${CLEAN.replace(/title,.*\n/, '')}`],
  ['empty rows', `${CLEAN.replaceAll('\n', '\n,,,,,\n\n')}${',,,,,\n'.repeat(20_000)}`],
  ['a merged kind', CLEAN.replace('forbidden-state,lost', ',lost')],
  [
    'a heading in place of kinds',
    CLEAN.replaceAll('forbidden-state', '').replace(',twice', '\nForbidden states\n,twice'),
  ],
  ['its header repeated', CLEAN.replace('forbidden-state,lost', 'Kind,Id,Text,Severity,Dimension,Test\n$&')],
  ['dashes for nothing', CLEAN.replaceAll('stock,', 'stock,-')],
])('a sheet with %s is read', async (_name, content) => {
  expect(await read(content)).toEqual(LOANS);
});

test('cells keep their lines, separators and quotes', async () => {
  const { requirements } = await read('text\r\n"One, two;\r\n""three"""\r\nA 5" disk is "lent".\r\n');
  expect(requirements.map(({ text }) => text)).toEqual(['One, two;\n"three"', 'A 5" disk is "lent".']);
});

test.each([
  'id,text\n,2. Forbidden states\na,A copy is out twice.',
  'id,text\nB) Forbidden states (must never happen),\na,A copy is out twice.',
  'Forbidden states (must never happen),\nid,text\na,A copy is out twice.',
])('a heading may have a number and a remark: %j', async (content) => {
  expect((await read(content)).requirements).toEqual([
    { id: 'a', kind: 'forbidden-state', text: 'A copy is out twice.', severity: 'critical' },
  ]);
});

test('rows of the brief are paragraphs, and those of the conventions a list', async () => {
  const rubric = await read(
    'kind,text\nbrief,One.\n,Two.\nconvention,A\nconvention,- B\nrequirement,It works.',
  );
  expect(rubric).toMatchObject({ title: 'loans', brief: 'One.\n\nTwo.', conventions: '- A\n- B' });
});

test.each<[string | Buffer, string]>([
  ['text,severity\n"A\nb.",minor\n\nC.,high', 'row 4: Unknown severity "high". Write critical'],
  ['text,severity\nA.,critical\nB.,', 'row 3: The severity is blank beneath a critical row'],
  ['text,sevrity\nA.,minor', 'row 1: Unknown column "sevrity"'],
  ['text,Critical?\nA.,yes', 'row 1: Unknown column "Critical?"'],
  ['text,priority,Safety critical?\nA.,major,yes', 'row 1: Unknown column "Safety critical?"'],
  [
    'Requirement,Trust boundary,Forbidden state\nA.,B.,C.',
    'The column "Trust boundary" is named after a kind',
  ],
  ['Forbidden state,Description\nLent twice,A copy is out twice.', 'The column "Forbidden state" is named'],
  ['text,weight\nA.,Critical', 'row 2: This row says critical, but not as its severity'],
  ['text,severity,dimension\nA.,,critical', 'row 2: This row says critical'],
  ['text\nA. (critical)', 'row 2: The text is marked critical'],
  ['class,text\nforbidden state,A.', 'row 2: "forbidden state" looks like a kind'],
  ['rule,description\nA.,B.', 'row 1: Both "rule" and "description" could be the text'],
  ['kind,id,text\nbrief,,A.\n,r1,B.', 'row 3: The kind is blank beneath a brief'],
  ['kind,text\nwish,A.', 'row 2: Unknown kind "wish"'],
  ['kind,text\nforbidden,A.\n\n,B.', 'row 4: The kind is blank after an empty row'],
  ['kind,text\ntitle,A\n,B.', 'row 3: The title is already in row 2'],
  ['kind,text,severity\nbrief,A.,\n,B.,critical', 'row 3: A brief has no severity'],
  ['id,text,notes\na,,B.', 'row 2: This row has no text'],
  ['text\nOne, two.', 'row 2: "two." lies beyond the header'],
  ['text,severity\nA.,minor\n"B.,critical\n"C.",minor', 'row 3: A quote is not closed'],
  ['text,severity\nA "a".,minor\n"B.,critical\n"C.",minor', 'row 3: A quote is not closed'],
  ['forbidden,A.\nkind,text\nrequirement,B.', 'row 1: This entry is above the header'],
  ['requirement,A loan is due.\nrequirement,A loan has a reader.', 'has no header with a "text" column'],
  ['id,text\nR1,A.\nr1,B.', 'row 3: The id "r1" is already used in row 2'],
  ['text\nIt works.\nit works', 'row 3: This repeats row 2'],
  ['id,text\n../a,A.', 'row 2: "../a" cannot be an id'],
  ['text\n#NAME?', 'row 2: The spreadsheet saved the error #NAME?'],
  ['text\nA\u001b[2J.', 'row 2: This holds the control character \\u001b'],
  [
    Buffer.from('text\nA.\nCafé.', 'latin1'),
    'row 3: This is not UTF-8 text. In the spreadsheet, use Save As',
  ],
  ['PK\u0003\u0004\0\0', 'may be a renamed workbook'],
  ['text\n', 'has no requirement'],
  [`text\n${'a'.repeat(4001)}`, "row 2: The limit for an entry's text"],
  [`text\n${'A.\n'.repeat(501)}`, 'row 502: The limit is 500 entries'],
  [`text\n${'\n'.repeat(5000)}A.`, 'row 5001: The limit is 5000 rows'],
  ['a'.repeat(2 ** 20 + 1), 'over the limit of 1024 KiB'],
])('doubtful sheet %# is refused', async (content, message) => {
  const error = await read(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toContain('loans.csv');
  expect(error.message).toContain(message);
});
