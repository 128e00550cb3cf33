// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Half of a small program's start-up is tsx's loader, and a grading starts it several times. Where it can make no
// difference, the TypeScript is compiled beforehand, by the compiler that tsx uses, and run by Node.js alone.
// Each module stays a file of its own in its own folder, so order of evaluation and relative paths are the same.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { type FileTree, mergeTrees, type TreeFile, textFile } from 'paygym';

/** What to put in the workspace, and the ways to run an entry file in it, quickest first. */
export interface Runnable {
  files: FileTree;
  commands: readonly (readonly string[])[];
}

const SUFFIX = '.mjs';
const MAX_MODULES = 1000;
const MAX_MODULE_BYTES = 512 * 1024;
/** Code that uses these can load TypeScript in ways that no import statement shows. */
const LOADS_CODE =
  /\b(worker_threads|child_process|createRequire|node:cluster|node:module|node:vm)\b|import\.meta\.(resolve|main)|process\.argv/;
/** Settings that change where an import leads. */
const REDIRECTS_IMPORTS = /"(paths|baseUrl|extends|imports)"/;

export async function runnable(
  files: FileTree,
  entry: string,
  nodeFlags: readonly string[] = [],
): Promise<Runnable> {
  const withLoader = ['node', '--import', 'tsx', ...nodeFlags, entry];
  const compiled = await compileAhead(files, entry);
  if (!compiled) return { files, commands: [withLoader] };
  return {
    files: compiled.files,
    commands: [['node', ...nodeFlags, compiled.entry], withLoader],
  };
}

/** The files with their compiled modules added, and the compiled entry. Undefined when the loader is needed. */
export async function compileAhead(
  files: FileTree,
  entry: string,
): Promise<{ files: FileTree; entry: string } | undefined> {
  const compiled = await compileAll(files, entry).catch(() => undefined);
  return compiled && { files: mergeTrees(files, compiled), entry: entry + SUFFIX };
}

/** Throws for anything but plain ES modules that import each other by their literal file names. */
async function compileAll(files: FileTree, entry: string): Promise<FileTree> {
  const manifest = files.get('package.json')?.data.toString() ?? '';
  const tsconfig = files.get('tsconfig.json')?.data.toString() ?? '{}';
  const hasInnerManifest = [...files.keys()].some((path) => path.endsWith('/package.json'));
  if (
    JSON.parse(manifest).type !== 'module' ||
    hasInnerManifest ||
    REDIRECTS_IMPORTS.test(manifest + tsconfig)
  ) {
    throw new Error('The project is not a plain ES module package.');
  }

  const compiled = new Map<string, TreeFile>();
  const seen = new Set<string>();
  async function visit(path: string): Promise<void> {
    if (seen.has(path)) return;
    seen.add(path);
    const source = files.get(path)?.data;
    if (!source || !path.endsWith('.ts') || source.length > MAX_MODULE_BYTES || seen.size > MAX_MODULES) {
      throw new Error(`${path} is not a TypeScript module of ordinary size.`);
    }
    const { code, imports } = await compileModule(source.toString(), tsconfig);
    compiled.set(path + SUFFIX, textFile(code));
    await Promise.all(imports.map((specifier) => visit(posix.join(posix.dirname(path), specifier))));
  }
  await visit(entry);
  return compiled;
}

/** Returns JavaScript that imports the compiled files, and the relative imports that it had. */
async function compileModule(
  source: string,
  tsconfigRaw: string,
): Promise<{ code: string; imports: string[] }> {
  if (LOADS_CODE.test(source)) throw new Error('The module loads code by itself.');
  const [{ transform }, lexer] = await Promise.all([import('esbuild'), import('es-module-lexer')]);
  const target = `node${process.versions.node}`;
  let { code } = await transform(source, {
    loader: 'ts',
    format: 'esm',
    target,
    keepNames: true,
    tsconfigRaw,
  });
  await lexer.init();

  const imports: string[] = [];
  // From the last to the first, so that each insertion leaves the earlier positions as they are.
  for (const found of lexer.parse(code)[0].toReversed()) {
    if (found.type === 'import-meta') continue;
    const { specifier } = found;
    if (specifier === undefined || specifier.includes('*')) throw new Error('An import is computed.');
    if (isBuiltin(specifier) || /^(@[\w.-]+\/)?\w[\w.-]*$/.test(specifier)) continue;
    if (!specifier.startsWith('.')) throw new Error('An import leads inside a package.');
    // A dynamic import's range includes its quotes.
    const end = found.type === 'dynamic' ? found.end - 1 : found.end;
    code = code.slice(0, end) + SUFFIX + code.slice(end);
    imports.push(specifier);
  }
  return { code, imports };
}
