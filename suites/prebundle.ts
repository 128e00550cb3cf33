// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Most of an app's start is Node.js finding, reading and compiling hundreds of small files in a few packages. Each is
// joined into one file and compiled, once for each installed stack, with the same code and the same exports.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { cacheDirectory, ensureStack, type FileTree, type TreeFile, textFile } from 'paygym';
import type { CompiledBundle } from './bundle-compiler.mjs';
import { compiledSuitePath, NODE_STACK } from './paths.js';

/** Where the bundles go in a workspace. */
export const BUNDLE_FOLDER = '.bundled-packages';

/** Optimising the WebAssembly inside `fetch` and the Alipay SDK costs more than an app that lives for seconds gets back. */
export const V8_FLAGS: readonly string[] = ['--no-wasm-tier-up', '--no-wasm-dynamic-tiering'];

/** None reads files of its own, and no other package of the stack imports them. */
const BUNDLED = ['alipay-sdk', 'express', 'fastify', 'qrcode', 'stripe', 'zod'];
/** The ES modules among them with an export that `export *` leaves out. */
const HAS_DEFAULT_EXPORT = ['stripe', 'zod'];
const LOADER = 'bundle-loader.mjs';
const COMPILER = 'bundle-compiler.mjs';
const COMPILE_TIMEOUT_MS = 60_000;
const MAX_COMPILED_BYTES = 64 * 1024 * 1024;

interface Bundle extends CompiledBundle {
  source: Buffer;
}

export interface Bundles {
  /** For each package, the path of the module that stands in for it. */
  entries: ReadonlyMap<string, string>;
  files: FileTree;
}

const bundles = new Map<string, Promise<Bundle>>();

/**
 * The bundles for a program that has these imports. There are none if it could reach a second copy of something in
 * them, through a path inside a bundled package or through one of their dependencies.
 */
export async function bundlesFor(specifiers: readonly string[]): Promise<Bundles> {
  const manifest = JSON.parse(await readFile(join(NODE_STACK.directory, 'package.json'), 'utf8'));
  const others = Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name));
  const isApart = (specifier: string): boolean =>
    BUNDLED.includes(specifier) || others.some((name) => `${specifier}/`.startsWith(`${name}/`));
  const wanted = specifiers.every(isApart) ? BUNDLED.filter((name) => specifiers.includes(name)) : [];
  return {
    entries: new Map(wanted.map((name) => [name, `${BUNDLE_FOLDER}/${name}.mjs`])),
    files: new Map((await Promise.all(wanted.map(filesOf))).flat()),
  };
}

async function filesOf(name: string): Promise<[string, TreeFile][]> {
  const bundle = bundles.get(name) ?? readOrBuild(name);
  bundles.set(name, bundle);
  bundle.catch(() => bundles.delete(name));
  const { source, code, names } = await bundle;
  const standIn = [
    `import { loadBundle } from './${LOADER}';`,
    `const bundle = loadBundle('${name}');`,
    // Some names, such as `default`, cannot be a variable's.
    ...names.map((key) => `const _${key} = bundle.${key}; export { _${key} as ${key} };`),
  ];
  return [
    [`${BUNDLE_FOLDER}/${LOADER}`, textFile(await readFile(compiledSuitePath(LOADER), 'utf8'))],
    [`${BUNDLE_FOLDER}/${name}.mjs`, textFile(standIn.join('\n'))],
    [`${BUNDLE_FOLDER}/${name}.cjs`, { data: source, executable: false }],
    [`${BUNDLE_FOLDER}/${name}.v8`, { data: code, executable: false }],
  ];
}

async function readOrBuild(name: string): Promise<Bundle> {
  const stack = await ensureStack(NODE_STACK);
  const version = createHash('sha256')
    .update(stack)
    .update(process.version)
    .update(await readFile(new URL(import.meta.url)))
    .update(await readFile(compiledSuitePath(COMPILER)))
    .update(await readFile(compiledSuitePath(LOADER)))
    .digest('hex');
  const path = join(cacheDirectory(), 'bundles', `${name}-${version.slice(0, 16)}`);
  const cached: Bundle | undefined = await readFile(path)
    .then(deserialize)
    .catch(() => undefined);
  if (cached) return cached;

  const source = await build(stack, name);
  const bundle = { source, ...(await compile(stack, name, source)) };
  const { default: writeAtomically } = await import('write-file-atomic');
  // A cache that cannot be written only costs time.
  await mkdir(dirname(path), { recursive: true })
    .then(() => writeAtomically(path, serialize(bundle)))
    .catch(() => {});
  return bundle;
}

/** In a process that starts as an app's does, or V8 would refuse the code there. */
async function compile(stack: string, name: string, source: Buffer): Promise<CompiledBundle> {
  const compiling = promisify(execFile)(
    process.execPath,
    [...V8_FLAGS, compiledSuitePath(COMPILER), `${BUNDLE_FOLDER}/${name}.cjs`],
    {
      cwd: stack,
      env: { ...process.env, NODE_OPTIONS: '' },
      encoding: 'buffer',
      timeout: COMPILE_TIMEOUT_MS,
      maxBuffer: MAX_COMPILED_BYTES,
    },
  );
  compiling.child.stdin?.on('error', () => {}).end(source);
  return deserialize((await compiling).stdout);
}

async function build(stack: string, name: string): Promise<Buffer> {
  const esbuild = await import('esbuild');
  const { outputFiles } = await esbuild.build({
    stdin: { contents: await reExport(stack, name), resolveDir: stack },
    absWorkingDir: stack,
    bundle: true,
    write: false,
    platform: 'node',
    format: 'iife',
    globalName: 'bundle',
    banner: { js: "(function (require) { 'use strict';" },
    footer: { js: 'return bundle; })' },
    // Without the comments it is ASCII, which is much quicker to read. Short lines keep stack traces legible.
    minifyWhitespace: true,
    legalComments: 'none',
    lineLimit: 120,
    target: `node${process.versions.node}`,
    // Resolve as Node.js does, and keep every statement and every function's name.
    mainFields: ['main'],
    conditions: [],
    treeShaking: false,
    ignoreAnnotations: true,
    keepNames: true,
    // A script has no loader for `import()`.
    supported: { 'dynamic-import': false },
    // urllib asks for the first, which the stack does not have. Fastify's logger starts workers from its own folder.
    external: ['proxy-agent', 'pino'],
    logLevel: 'silent',
  });
  return Buffer.concat(outputFiles.map(({ contents }) => contents));
}

/** Only Node.js itself can say which names it finds in a CommonJS package. */
async function reExport(stack: string, name: string): Promise<string> {
  const require = createRequire(`${stack}/`);
  const manifest = JSON.parse(await readFile(join(stack, 'node_modules', name, 'package.json'), 'utf8'));
  // Stripe's manifest has no type, but `import` gets its ES module.
  if (manifest.type === 'module' || HAS_DEFAULT_EXPORT.includes(name)) {
    const byDefault = HAS_DEFAULT_EXPORT.includes(name) ? `export { default } from '${name}';` : '';
    return `export * from '${name}'; ${byDefault}`;
  }
  const names = Object.keys(await import(require.resolve(name))).filter((key) => /^\w+$/.test(key));
  return `export { ${names.join(', ')} } from '${name}';`;
}
