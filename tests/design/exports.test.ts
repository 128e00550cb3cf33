// Add a name to released-exports.json when it is exported, and never take one out.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from '@babel/parser';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/support/paths.js';

const RELEASED: Record<string, string[]> = JSON.parse(
  readFileSync(new URL('released-exports.json', import.meta.url), 'utf8'),
);

/** From the source, because importing the module would not show its types. */
function namesExportedBy(entryFile: string): string[] {
  const source = readFileSync(join(packageRoot, entryFile), 'utf8');
  const { program } = parse(source, { sourceType: 'module', plugins: ['typescript'] });
  return program.body
    .flatMap((statement) => (statement.type === 'ExportNamedDeclaration' ? statement.specifiers : []))
    .map(({ exported }) => (exported.type === 'Identifier' ? exported.name : exported.value));
}

test.each(Object.entries(RELEASED))('%s still exports every released name', (entryFile, released) => {
  const exported = namesExportedBy(entryFile);
  expect(released.filter((name) => !exported.includes(name))).toEqual([]);
});
