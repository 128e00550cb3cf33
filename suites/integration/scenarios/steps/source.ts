// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Reading a snapshot's files without running them.
import { createPrivateKey } from 'node:crypto';
import { posix } from 'node:path';
import type { FileTree } from 'paygym';
import { bareScript } from '../../../bare-script.js';
import { cachedBySource } from '../../../source-cache.js';

const SOURCE = /\.([cm]?[jt]sx?|py|html)$/;
const MAX_PARSED_BYTES = 512 * 1024;

/** One or more folders or files. `.` is the whole project. */
export type Places = string | readonly string[];

export function isIn(places: Places, path: string): boolean {
  return [places].flat().some((place) => place === '.' || path === place || path.startsWith(`${place}/`));
}

const bareCodeOnce = cachedBySource(bareCode);

/** The code in `places` by path, without comments and docstrings, so that those satisfy nothing. */
export async function codeIn(
  files: FileTree,
  places: Places,
  except: Places = [],
): Promise<Map<string, string>> {
  const sources = [...files].filter(
    ([path, { data }]) =>
      isIn(places, path) && !isIn(except, path) && SOURCE.test(path) && data.length <= MAX_PARSED_BYTES,
  );
  const entries = sources.map(
    async ([path, { data }]) => [path, await bareCodeOnce(data.toString(), path)] as const,
  );
  return new Map(await Promise.all(entries));
}

/** The words in the names and strings of that code. */
export async function wordsInCode(files: FileTree, places: Places, except: Places = []): Promise<string[]> {
  return [...(await codeIn(files, places, except)).values()].flatMap((code) => code.match(/\w+/g) ?? []);
}

function bareCode(source: string, path: string): Promise<string> {
  if (path.endsWith('.py')) return barePython(source);
  if (path.endsWith('.html')) return bareInlineScripts(source);
  // Only in a .ts file can `<T>value` be a cast. Anywhere else it is JSX.
  return bareScript(source, /\.[cm]?ts$/.test(path) ? 'ts' : 'tsx');
}

async function bareInlineScripts(html: string): Promise<string> {
  const { DomUtils, parseDocument } = await import('htmlparser2');
  const scripts = DomUtils.getElementsByTagName('script', parseDocument(html));
  const codes = scripts.map((script) => bareScript(DomUtils.textContent(script), 'tsx'));
  return (await Promise.all(codes)).join('\n');
}

/** Syntax errors are overlooked, because this grammar rejects some valid Python. */
async function barePython(source: string): Promise<string> {
  const { parser } = await import('@lezer/python');
  const kept: string[] = [];
  let position = 0;
  parser.parse(source).iterate({
    enter({ name, node, from, to }) {
      const isDocstring =
        name === 'ExpressionStatement' &&
        ['String', 'ContinuedString'].includes(node.firstChild?.name ?? '') &&
        node.firstChild?.nextSibling?.name !== ',';
      if (name !== 'Comment' && !isDocstring) return true;
      kept.push(source.slice(position, from));
      position = to;
      return false;
    },
  });
  return [...kept, source.slice(position)].join(' ');
}

/** The files that git would commit, going by every .gitignore in the tree. */
export async function trackedFiles(files: FileTree): Promise<string[]> {
  const { default: ignore } = await import('ignore');
  const ignoreFiles = [...files]
    .filter(([path]) => posix.basename(path) === '.gitignore')
    .map(([path, { data }]) => ({
      folder: path.slice(0, -'.gitignore'.length),
      rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(data.toString()),
    }))
    .sort((outer, inner) => inner.folder.length - outer.folder.length);
  return [...files.keys()].filter((path) => {
    const verdicts = ignoreFiles
      .filter(({ folder }) => path.startsWith(folder))
      .map(({ folder, rules }) => rules.test(path.slice(folder.length)));
    // The nearest .gitignore that has an opinion decides.
    return !verdicts.find(({ ignored, unignored }) => ignored || unignored)?.ignored;
  });
}

/** How an RSA private key starts in base64: a sequence, its length, and version 0. */
const PRIVATE_KEY = /MII[A-Za-z0-9+/]{3}IBA[A-Za-z0-9+/]{600,4500}/g;

/** True for a key that really parses, as PEM, bare base64, or split over joined strings. A placeholder is no key. */
export function holdsPrivateKey(text: string): boolean {
  const joined = text.replace(/\\[rn]|["'`]\s*[+,]\s*["'`]|\s/g, '');
  return [...joined.matchAll(PRIVATE_KEY)].some(([base64]) => isPrivateKey(Buffer.from(base64, 'base64')));
}

function isPrivateKey(der: Buffer): boolean {
  const key = der.subarray(0, 4 + der.readUInt16BE(2));
  return (['pkcs8', 'pkcs1'] as const).some((type) => {
    try {
      return createPrivateKey({ key, format: 'der', type }).type === 'private';
    } catch {
      return false;
    }
  });
}
