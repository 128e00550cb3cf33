// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Most of an app's start is Node.js finding and reading hundreds of small files in a few packages. Each is joined into
// one file, once for each installed stack, with the same code and the same exports.
import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { cacheDirectory, ensureStack } from 'paygym';
import { NODE_STACK } from './paths.js';

/** Where the bundles go in a workspace. */
export const BUNDLE_FOLDER = '.bundled-packages';

/** None reads files of its own, and no other package of the stack imports them. */
const BUNDLED = ['alipay-sdk', 'express', 'fastify', 'stripe', 'zod'];
/** The ES modules among them with an export that `export *` leaves out. */
const HAS_DEFAULT_EXPORT = ['stripe', 'zod'];
const PROVIDE_REQUIRE =
  "import { createRequire as createBundleRequire } from 'node:module'; const require = createBundleRequire(import.meta.url);";

const bundles = new Map<string, Promise<Buffer>>();

/**
 * The bundles for a program that has these imports, by package name. There are none if it could reach a second copy
 * of something in them, through a path inside a bundled package or through one of their dependencies.
 */
export async function bundlesFor(specifiers: readonly string[]): Promise<Map<string, Buffer>> {
  const manifest = JSON.parse(await readFile(join(NODE_STACK.directory, 'package.json'), 'utf8'));
  const others = Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name));
  const isApart = (specifier: string): boolean =>
    BUNDLED.includes(specifier) || others.some((name) => `${specifier}/`.startsWith(`${name}/`));
  const wanted = specifiers.every(isApart) ? BUNDLED.filter((name) => specifiers.includes(name)) : [];
  return new Map(await Promise.all(wanted.map(async (name) => [name, await bundleOf(name)] as const)));
}

function bundleOf(name: string): Promise<Buffer> {
  const bundle = bundles.get(name) ?? readOrBuild(name);
  bundles.set(name, bundle);
  return bundle;
}

async function readOrBuild(name: string): Promise<Buffer> {
  const stack = await ensureStack(NODE_STACK);
  const recipe = await readFile(new URL(import.meta.url));
  const version = createHash('sha256').update(stack).update(process.version).update(recipe).digest('hex');
  const path = join(cacheDirectory(), 'bundles', `${name}-${version.slice(0, 16)}.mjs`);
  const cached = await readFile(path).catch(() => undefined);
  if (cached) return cached;

  const bundle = await build(stack, name);
  const { default: writeAtomically } = await import('write-file-atomic');
  // A cache that cannot be written only costs time.
  await mkdir(dirname(path), { recursive: true })
    .then(() => writeAtomically(path, bundle))
    .catch(() => {});
  return bundle;
}

async function build(stack: string, name: string): Promise<Buffer> {
  const esbuild = await import('esbuild');
  const { outputFiles } = await esbuild.build({
    stdin: { contents: await reExport(stack, name), resolveDir: stack },
    absWorkingDir: stack,
    bundle: true,
    write: false,
    platform: 'node',
    format: 'esm',
    target: `node${process.versions.node}`,
    // Resolve as Node.js does, and keep every statement and every function's name.
    mainFields: ['main'],
    conditions: [],
    treeShaking: false,
    ignoreAnnotations: true,
    keepNames: true,
    banner: { js: PROVIDE_REQUIRE },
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
