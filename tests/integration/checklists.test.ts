import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CHECKLISTS_FOLDER, checklistPages } from '../../scripts/checklists/pages.js';
import { readTree } from '../../src/index.js';

const pages = await checklistPages();

test('the checklists in the docs are what `npm run checklists` writes, and Biome leaves them as they are', async () => {
  const { files } = await readTree(CHECKLISTS_FOLDER);
  expect(Object.fromEntries([...files].map(([name, { data }]) => [name, data.toString()]))).toEqual(pages);
  const formatting = await execa('biome', ['format', CHECKLISTS_FOLDER], {
    preferLocal: true,
    reject: false,
  });
  expect(formatting.exitCode, formatting.stderr).toBe(0);
});

test('no line is there twice, and none names a route or a source file of our apps', () => {
  for (const [name, page] of Object.entries(pages)) {
    const lines = page.split('\n').filter((line) => line.startsWith('- [ ]'));
    expect(lines, name).toEqual([...new Set(lines)]);
    expect(
      lines.filter((line) => /paygym|\/api\/|\bsrc\/|\bdata-[a-z]+-status/.test(line)),
      name,
    ).toEqual([]);
  }
});
