// Follows a pack's imports without running it. jiti would turn a misspelt import into a silent `undefined`.
import { readFile } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import { type BuildFailure, build, type Loader, type Message, type Plugin } from 'esbuild';
import { unknownName } from '../support/nearest.js';
import { packError } from './errors.js';
import { publicModules } from './modules.js';

const LOADERS: Readonly<Record<string, Loader>> = {
  '.ts': 'ts',
  '.mts': 'ts',
  '.cts': 'ts',
  '.js': 'js',
  '.mjs': 'js',
  '.cjs': 'js',
  '.json': 'json',
};

/** Every file that the entry file imports, itself included and packages not. Throws for the first mistake. */
export async function inspectImports(entryFile: string): Promise<string[]> {
  const modules = await publicModules();
  const files = new Set<string>();
  try {
    await build({
      entryPoints: [entryFile],
      absWorkingDir: dirname(entryFile),
      bundle: true,
      write: false,
      format: 'esm',
      platform: 'node',
      packages: 'external',
      resolveExtensions: Object.keys(LOADERS),
      tsconfigRaw: {},
      logLevel: 'silent',
      plugins: [exportsOf(modules), collectInto(files)],
    });
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    if (!first) throw error;
    const file = resolve(dirname(entryFile), first.location?.file ?? entryFile);
    throw packError({ file, line: first.location?.line }, explain(first, modules));
  }
  return [...files].sort();
}

/** Stands in for paygym with modules that export the same names. */
function exportsOf(modules: Record<string, object>): Plugin {
  return {
    name: 'paygym',
    setup(builder) {
      builder.onResolve({ filter: /^paygym(\/|$)/ }, ({ path }) => {
        if (Object.hasOwn(modules, path)) return { path, namespace: 'public' };
        return path.endsWith('/package.json')
          ? { external: true }
          : { errors: [{ text: `No module "${path}"` }] };
      });
      builder.onLoad({ filter: /./, namespace: 'public' }, ({ path }) => ({
        contents: `export let ${Object.keys(modules[path] ?? {}).join(', ')};`,
        loader: 'ts',
      }));
    },
  };
}

function collectInto(files: Set<string>): Plugin {
  return {
    name: 'collect',
    setup(builder) {
      builder.onLoad({ filter: /./, namespace: 'file' }, async ({ path }) => {
        files.add(path);
        return { contents: await readFile(path), loader: LOADERS[extname(path)] ?? 'empty' };
      });
    },
  };
}

function explain({ text }: Message, modules: Record<string, object>): string {
  const [, from = '', name] = /^No matching export in "(.+)" for import "(.+)"$/.exec(text) ?? [];
  if (name && from.startsWith('public:')) {
    const module = from.slice('public:'.length);
    if (name === 'default')
      return `${module} has no default export. Import names, as in import { defineTask }.`;
    const suggestion = unknownName('name', name, Object.keys(modules[module] ?? {})).message;
    return `${module} does not export "${name}". ${suggestion.replace(/^Unknown name ".*?"\. /, '')} The pack may also need a newer paygym.`;
  }
  if (name) return `${from} does not export "${name}". Export it there, or correct the import.`;
  if (text.startsWith('No module'))
    return `${text}. A pack may import ${Object.keys(modules).join(' and ')}.`;
  const [, missing] = /^Could not resolve (".+")$/.exec(text) ?? [];
  if (missing) return `The import ${missing} names no file. Correct the path, or add the file.`;
  return `Syntax error: ${text}. Correct it.`;
}
