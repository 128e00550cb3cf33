import { expect, test } from 'vitest';
import { paygym } from '../support/cli.js';
import { rubricFile } from '../support/rubric-file.js';

const SHEET = `kind,id,text,severity,dimension,test
forbidden-state,twice,A copy is lent twice.,critical,stock,Send two requests at once.
requirement,due,"A loan is due in 14 days.
Holidays count.",minor,,
trust-boundary,card,A card number proves nothing.,,,
convention,,POST /loans lends.,,,
`;

test('a bare sheet gives an instruction without tests or severities', async () => {
  const { stdout } = await paygym(['show', await rubricFile('Loans.csv', SHEET)]);
  expect(stdout).toBe(`# Loans

## Requirements

1. A loan is due in 14 days.
   Holidays count.

## Trust boundaries

What may be trusted, and what may not:

2. A card number proves nothing.

## Forbidden states

None of these may ever come about:

3. A copy is lent twice.

## What is fixed

Anything that is not named here is your choice.

POST /loans lends.`);
});

test('a bare sheet gives a checklist with both', async () => {
  const { stdout } = await paygym(['show', await rubricFile('Loans.csv', SHEET), '--checklist']);
  expect(stdout).toBe(`# Checklist: Loans

## Requirements

- [ ] A loan is due in 14 days. Holidays count. (\`due\`, no check yet)

## Trust boundaries

- [ ] A card number proves nothing. **(critical)** (\`card\`, no check yet)

## Stock

- [ ] Forbidden: A copy is lent twice. **(critical)** (\`twice\`, no check yet)
  - To test: Send two requests at once.`);
});

test('a workbook is refused with the way to convert it', async () => {
  const { exitCode, stderr } = await paygym(['show', await rubricFile('loans.xlsx', 'PK')]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain('choose "CSV UTF-8"');
});
