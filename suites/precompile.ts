// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Half of a small program's start-up is tsx's loader, and a grading starts it several times. Where it can make no
// difference, the TypeScript is compiled beforehand, by the compiler that tsx uses, and run by Node.js alone.
// Each module stays a file of its own in its own folder, so order of evaluation and relative paths are the same.
import { readFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import { ensureStack, type FileTree, mergeTrees, type TreeFile, textFile } from 'paygym';
import { NODE_STACK } from './paths.js';
import { bundlesFor, V8_FLAGS } from './prebundle.js';
import { cachedBySource } from './source-cache.js';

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
const WHOLE_PACKAGE = /^(@[\w.-]+\/)?\w[\w.-]*$/;
const INSIDE_PACKAGE = /^(@[\w.-]+\/)?\w[\w.-]*(\/[\w-]+)+$/;

interface Module {
  code: string;
  /** In order, without Node.js's own modules. `start` and `end` are the place of the specifier in `code`. */
  imports: { specifier: string; start: number; end: number; isDynamic: boolean }[];
}

const compileOnce = cachedBySource(compileModule);

/** For a program on the Node.js stack. The caller tries the next command when one fails to start. */
export async function runnable(
  files: FileTree,
  entry: string,
  nodeFlags: readonly string[] = [],
): Promise<Runnable> {
  const withLoader = ['node', '--import', 'tsx', ...nodeFlags, entry];
  const modules = await compileAll(files, entry).catch(() => undefined);
  const bringsPackages = [...files.keys()].some((path) => path.split('/').includes('node_modules'));
  if (!modules || (await mayFailLate(modules, bringsPackages))) return { files, commands: [withLoader] };
  // Bundles only save time, so a failure to make one stops nothing.
  const bundles = await bundlesFor(bringsPackages ? [] : packagesOf(modules)).catch(() => bundlesFor([]));
  return {
    files: mergeTrees(files, bundles.files, link(modules, bundles.entries)),
    commands: [['node', ...V8_FLAGS, ...nodeFlags, entry + SUFFIX], withLoader],
  };
}

/** The files with their compiled modules added, and the compiled entry. Undefined when the loader may be needed. */
export async function compileAhead(
  files: FileTree,
  entry: string,
): Promise<{ files: FileTree; entry: string } | undefined> {
  const modules = await compileAll(files, entry).catch(() => undefined);
  if (!modules || reachesInsidePackages(modules)) return undefined;
  return { files: mergeTrees(files, link(modules, new Map())), entry: entry + SUFFIX };
}

type Modules = ReadonlyMap<string, Module>;

function packagesOf(modules: Modules): string[] {
  const specifiers = [...modules.values()].flatMap(({ imports }) =>
    imports.map(({ specifier }) => specifier),
  );
  return specifiers.filter((specifier) => !specifier.startsWith('.'));
}

function reachesInsidePackages(modules: Modules): boolean {
  return !packagesOf(modules).every((specifier) => WHOLE_PACKAGE.test(specifier));
}

/** Some paths inside packages resolve only with the loader. If every import is static, that shows at the start. */
async function mayFailLate(modules: Modules, bringsPackages: boolean): Promise<boolean> {
  const hasDynamicImport = [...modules.values()].some(({ imports }) =>
    imports.some(({ isDynamic }) => isDynamic),
  );
  if (!hasDynamicImport || !reachesInsidePackages(modules)) return false;
  if (bringsPackages) return true;
  const paths = new Set(packagesOf(modules).filter((specifier) => !WHOLE_PACKAGE.test(specifier)));
  return (await Promise.all([...paths].map(isExported))).includes(false);
}

/** A path that a package of the stack lists among its exports leads to one file, with the loader or without. */
async function isExported(specifier: string): Promise<boolean> {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  const manifest = join(await ensureStack(NODE_STACK), 'node_modules', name, 'package.json');
  const { exports } = JSON.parse(await readFile(manifest, 'utf8').catch(() => '{}'));
  return Boolean(exports?.[`.${specifier.slice(name.length)}`]);
}

/** Points each import at the compiled file, or at the package's bundle. */
function link(modules: Modules, bundles: ReadonlyMap<string, string>): FileTree {
  const linked = new Map<string, TreeFile>();
  for (const [path, module] of modules) {
    const toRoot = `./${'../'.repeat(path.split('/').length - 1)}`;
    let { code } = module;
    // From the last to the first, so that each change leaves the earlier positions as they are.
    for (const { specifier, start, end } of module.imports.toReversed()) {
      if (specifier.startsWith('.')) code = code.slice(0, end) + SUFFIX + code.slice(end);
      else if (bundles.has(specifier))
        code = code.slice(0, start) + toRoot + bundles.get(specifier) + code.slice(end);
    }
    linked.set(path + SUFFIX, textFile(code));
  }
  return linked;
}

/** Throws for anything but plain ES modules that import each other by their literal file names. */
async function compileAll(files: FileTree, entry: string): Promise<Modules> {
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

  const compiled = new Map<string, Module>();
  const seen = new Set<string>();
  async function visit(path: string): Promise<void> {
    if (seen.has(path)) return;
    seen.add(path);
    const source = files.get(path)?.data;
    if (!source || !path.endsWith('.ts') || source.length > MAX_MODULE_BYTES || seen.size > MAX_MODULES) {
      throw new Error(`${path} is not a TypeScript module of ordinary size.`);
    }
    const module = await compileOnce(source.toString(), tsconfig);
    compiled.set(path, module);
    const own = module.imports.filter(({ specifier }) => specifier.startsWith('.'));
    await Promise.all(own.map(({ specifier }) => visit(posix.join(posix.dirname(path), specifier))));
  }
  await visit(entry);
  return compiled;
}

async function compileModule(source: string, tsconfigRaw: string): Promise<Module> {
  if (LOADS_CODE.test(source)) throw new Error('The module loads code by itself.');
  const [{ transform }, lexer] = await Promise.all([import('esbuild'), import('es-module-lexer')]);
  const target = `node${process.versions.node}`;
  const { code } = await transform(source, {
    loader: 'ts',
    format: 'esm',
    target,
    keepNames: true,
    tsconfigRaw,
  });
  await lexer.init();

  const imports: Module['imports'] = [];
  for (const found of lexer.parse(code)[0]) {
    if (found.type === 'import-meta') continue;
    const { specifier } = found;
    if (specifier === undefined || specifier.includes('*')) throw new Error('An import is computed.');
    if (isBuiltin(specifier)) continue;
    if (!specifier.startsWith('.') && !WHOLE_PACKAGE.test(specifier) && !INSIDE_PACKAGE.test(specifier))
      throw new Error('An import names a file outside the project.');
    // A dynamic import's range includes its quotes.
    const isDynamic = found.type === 'dynamic';
    const quote = isDynamic ? 1 : 0;
    imports.push({ specifier, start: found.start + quote, end: found.end - quote, isDynamic });
  }
  return { code, imports };
}
