import { join, posix } from 'node:path';
import { init, parse } from 'es-module-lexer';
import { beforeAll, describe, expect, it } from 'vitest';
import { CANARY, type FileTree, readTree } from '../../src/index.js';

const PACK = join(import.meta.dirname, '../../examples/pharmacy');
const HIDDEN = /^(scriptline\/|tasks\/dispense\/(?!starter\/|docs\/))/;
const PAYMENT_WORDS = /\b(alipay|stripe|gateways?|refunds?|payments?|money)\b/i;

let files: FileTree;
beforeAll(async () => {
  await init();
  ({ files } = await readTree(PACK, { exclude: (path) => /^(runs|work|node_modules)$/.test(path) }));
});

function pathsWhere(holds: (path: string, text: string) => boolean): string[] {
  return [...files].filter(([path, { data }]) => holds(path, data.toString())).map(([path]) => path);
}

function isAllowed(importer: string, specifier: string | undefined): boolean {
  if (specifier === undefined) return false;
  if (specifier === 'paygym' || specifier.startsWith('node:')) return true;
  return specifier.startsWith('.') && !posix.join(posix.dirname(importer), specifier).startsWith('..');
}

describe('the pharmacy example', () => {
  it('imports nothing but paygym, Node and its own files', () => {
    const imports = pathsWhere((path) => /\.[jt]s$/.test(path)).flatMap((path) => {
      const [found] = parse(String(files.get(path)?.data));
      return found.flatMap((entry) =>
        entry.type === 'import-meta' ? [] : [{ path, specifier: entry.specifier }],
      );
    });
    expect(imports).toContainEqual({ path: 'pack.ts', specifier: 'paygym' });
    expect(imports.filter(({ path, specifier }) => !isAllowed(path, specifier))).toEqual([]);
  });

  it('speaks of payments only in its README', () => {
    expect(pathsWhere((_path, text) => PAYMENT_WORDS.test(text))).toEqual(['README.md']);
  });

  it('has the canary in the files that the solver must not see, and in no others', () => {
    expect(pathsWhere((_path, text) => text.includes(CANARY))).toEqual(
      pathsWhere((path) => HIDDEN.test(path)),
    );
  });
});
