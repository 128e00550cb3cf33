// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Reading a snapshot's files without running them.
import { createPrivateKey } from 'node:crypto';
import { posix } from 'node:path';
import type { FileTree } from 'paygym';

const SCRIPT = /\.[cm]?[jt]sx?$/;
const MAX_PARSED_BYTES = 512 * 1024;

/** The words in the names and strings of the scripts under `folder`. Comments are dropped, so they satisfy nothing. */
export async function wordsInCode(files: FileTree, folder: string): Promise<string[]> {
  const { transform } = await import('esbuild');
  const scripts = [...files].filter(
    ([path, { data }]) =>
      path.startsWith(`${folder}/`) && SCRIPT.test(path) && data.length <= MAX_PARSED_BYTES,
  );
  const compiled = scripts.map(([path, { data }]) =>
    transform(data, {
      loader: path.endsWith('x') ? 'tsx' : 'ts',
      minifyWhitespace: true,
      legalComments: 'none',
    })
      // What cannot be parsed cannot run, so it reads no setting.
      .catch(() => ({ code: '' })),
  );
  return (await Promise.all(compiled)).flatMap(({ code }) => code.match(/\w+/g) ?? []);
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
