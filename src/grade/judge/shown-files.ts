import ignore from 'ignore';
import type { FileTree } from '../../contract/files.js';
import { decodeText } from '../../support/text.js';

/** The text of each file that a judge may see, by path. */
export type ShownFiles = ReadonlyMap<string, string>;

const CODE = /\.([cm]?[jt]sx?|py|sh|sql|html?|vue|svelte)$/i;

/** Tried in order, on the whole path. */
const LEFT_OUT_BY_NAME: readonly { reason: string; pattern: RegExp }[] = [
  // An agent's own folders, such as its skills, would say who wrote the solution.
  { reason: 'hidden', pattern: /(^|\/)\.(?!(gitignore|env\.example)$)/ },
  { reason: 'secret', pattern: /\.(env|pem|key|der|crt|p8|p12|pfx|jks)$|(^|\/)id_(rsa|ecdsa|ed25519)$/i },
  { reason: 'secret', pattern: /(^|\/)[^/]*(secret|credential|private.?key)[^/]*\.(json|ya?ml|toml|ini)$/i },
  {
    reason: 'lockfile',
    pattern: /\.lockb?$|(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml)$/,
  },
  {
    reason: 'prose',
    pattern: /\.(md|mdx|mdc|markdown|rst|adoc|org|log|jsonl|patch|diff)$|(?<!requirements)\.txt$/i,
  },
  { reason: 'prose', pattern: /(^|\/)(readme|notes?|changelog|changes|todo|summary|licen[cs]e)$/i },
  {
    reason: 'binary',
    pattern: /\.(png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|zip|gz|pyc|(db|sqlite3?)(-\w+)?)$/i,
  },
];

const PRIVATE_KEY_BODY = /(?<=-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?:[A-Za-z0-9+/=\s]|\\[rn])+/g;
const LONG_BASE64 = /[A-Za-z0-9+/]{64,}/g;
const WITHHELD = '[key withheld]';

/** Splits a tree into what a judge sees and what it does not, the latter as `path (reason)`. */
export function selectFiles(tree: FileTree, starter: FileTree): { shown: ShownFiles; leftOut: string[] } {
  const tests = [ignoredIn(tree), ignoredIn(starter)];
  // As in git, a file that the starter tracks cannot be hidden by ignoring it.
  const isIgnored = (path: string): boolean => !starter.has(path) && tests.some((test) => test(path));
  const shown = new Map<string, string>();
  const leftOut: string[] = [];
  for (const path of [...tree.keys()].sort()) {
    const data = tree.get(path)?.data ?? Buffer.alloc(0);
    let reason = LEFT_OUT_BY_NAME.find(({ pattern }) => pattern.test(path))?.reason;
    if (isIgnored(path)) reason ??= 'ignored by git';
    // A source file still runs with a zero byte in a comment.
    if (data.includes(0) && !CODE.test(path)) reason ??= 'binary';
    if (reason) leftOut.push(`${path} (${reason})`);
    else shown.set(path, readable(data));
  }
  return { shown, leftOut };
}

function ignoredIn(tree: FileTree): (path: string) => boolean {
  const lists = [...tree]
    .filter(([path]) => /(^|\/)\.gitignore$/.test(path))
    .map(([path, { data }]) => ({
      folder: path.slice(0, -'.gitignore'.length),
      rules: ignore({ allowRelativePaths: true }).add(decodeText(data)),
    }));
  return (path) =>
    lists.some(({ folder, rules }) => path.startsWith(folder) && rules.ignores(path.slice(folder.length)));
}

/** Everything that can end a comment becomes a visible line break, and keys pasted into code are blanked. */
function readable(data: Buffer): string {
  return decodeText(data)
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replaceAll('\0', '␀')
    .replace(PRIVATE_KEY_BODY, (body) => body.replace(/\S+/g, WITHHELD))
    .replace(LONG_BASE64, WITHHELD);
}
