import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { listAttempts } from '../../src/report/attempts.js';
import { formatAmount } from '../../src/report/money.js';
import { reproduceCommand } from '../../src/report/reproduce.js';
import { formatScore } from '../../src/report/wording.js';
import { printable } from '../../src/support/printable.js';
import { graded, run } from './fixtures.js';

test.each([
  [1, '100%'],
  [0.99999, '>99.9%'],
  [0.999, '99.9%'],
  [2 / 3, '66.7%'],
  [0.001, '0.1%'],
  [0.00001, '<0.1%'],
  [0, '0%'],
  [null, '–'],
])('a score of %s reads %s', (score, text) => {
  expect(formatScore(score)).toBe(text);
});

test.each([
  [1990, 'CNY', '¥19.90'],
  [123456, 'USD', '$1,234.56'],
  [1990, 'JPY', '1,990 JPY'],
  [1990, 'EUR', '19.90 EUR'],
  [1990, 'credits', '1,990 credits'],
  [3, 'SKU', '3 SKU'],
])('%d of %s reads %s', (amount, unit, text) => {
  expect(formatAmount({ amount, unit })).toBe(text);
});

test.each([
  ['colour codes', '\u001b[1;31mred\u001b[0m', 'red'],
  ['a screen clear', '\u001b[2J', '\\u001b[2J'],
  ['a title change', '\u001b]0;title\u0007', '\\u001b]0;title\\u0007'],
  ['an eight-bit sequence', '\u009b2J', '\\u009b2J'],
  ['a sequence split by a colour code', '\u001b\u001b[0m[2J', '\\u001b[2J'],
  ['overwriting', 'fail\rpass\b', 'fail\\u000dpass\\u0008'],
  ['line breaks', 'one\r\ntwo\nthree\tfour', 'one two three four'],
  ['a direction override', 'a\u202eb', 'a\\u202eb'],
  ['ordinary text', '龙井茶 café 🍵', '龙井茶 café 🍵'],
])('printable handles %s', (_name, text, expected) => {
  expect(printable(text)).toBe(expected);
});

test.each([
  ["my runs/it's $HOME; `true`", "my runs/it's $HOME; `true`"],
  ['-runs/', './-runs'],
])('a shell reads the reproducing command as it was meant, for the folder %s', (directory, read) => {
  const [command] = listAttempts([run([{ grade: graded(1) }], { directory })]).map(reproduceCommand);
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' });

  expect(words.trimEnd().split('\n')).toEqual([
    ...['paygym', 'grade', 'shop/basic', `${read}/attempts/attempt1/snapshot`],
    ...['--seed', '7', '--layers', 'static,unit,integration,e2e'],
  ]);
});
