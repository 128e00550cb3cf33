// YAML as a tree of values that know their file and line. Every scalar stays text until a key's reader sees it.
import type { Alias, ErrorCode, LineCounter, Node } from 'yaml';
import { UsageError } from '../errors.js';
import { lazyPackage } from '../lazy-package.js';
import { printable } from '../printable.js';
import { clip } from '../text.js';
import { resolveAliases } from './aliases.js';

const yaml = lazyPackage<typeof import('yaml')>('yaml');

const MAX_DATA_DEPTH = 8;
const MAX_DEPTH = 100;
const MAX_TOKENS = 100_000;
const MAX_MESSAGE_LENGTH = 400;

/** The parser's own messages can quote the file, which may hold a secret. */
const SYNTAX_ADVICE: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'YAML does not allow tabs here. Indent with spaces.',
  BAD_INDENT: 'The indentation does not line up, or a bracket is not closed.',
  BAD_DQ_ESCAPE: 'A backslash in double quotes starts an escape. Use single quotes.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put quotes around a value that holds ": ".',
  MISSING_CHAR: 'A quote, bracket, comma or colon is missing.',
  MULTIPLE_DOCS: 'A second document starts here. Remove the "---".',
};
const GENERAL_ADVICE = 'Write each setting as "key: value", with a space after the colon.';

interface Source {
  path: string;
  text: string;
  aliases: ReadonlyMap<Alias, Node>;
  lines: LineCounter;
}

export class Value {
  readonly #node: unknown;
  readonly #source: Source;
  readonly line: number;
  /** The key that it stands under, for messages. */
  readonly name: string;

  constructor(node: unknown, source: Source, name: string, line: number) {
    this.#node = yaml().isAlias(node) ? source.aliases.get(node) : node;
    this.#source = source;
    this.name = name;
    this.line = line;
    if (yaml().isAlias(node) && !this.#node) {
      throw this.error('A value that starts with * names a YAML anchor. If it is a glob, put it in quotes.');
    }
  }

  get file(): string {
    return this.#source.path;
  }

  /** True for a key with nothing after it, which counts as left out. */
  get isEmpty(): boolean {
    if (!yaml().isScalar(this.#node)) return !this.#node;
    return this.#node.type === 'PLAIN' && /^(|~|null)$/i.test(String(this.#node.value ?? ''));
  }

  get isMap(): boolean {
    return yaml().isMap(this.#node);
  }

  get isList(): boolean {
    return yaml().isSeq(this.#node);
  }

  /** The comment that ends a value without quotes, from its `#` on. Its author may have meant it as text. */
  get trailingComment(): string | undefined {
    if (!yaml().isScalar(this.#node) || this.#node.type !== 'PLAIN') return undefined;
    return /^[ \t]+(#.*)/.exec(this.#source.text.slice(this.#node.range?.[1]))?.[1];
  }

  error(problem: string): UsageError {
    return errorAt(this.file, this.line, problem);
  }

  text(): string {
    if (!yaml().isScalar(this.#node)) {
      throw this.error(`"${this.name}" takes one value here, not ${this.isMap ? 'keys' : 'a list'}.`);
    }
    const text = String(this.#node.value ?? '').trim();
    if (text === '') throw this.error(`"${this.name}" is empty. Give it a value, or remove it.`);
    if (text.includes('\ufffd')) throw this.error(`"${this.name}" cannot be read. Save the file as UTF-8.`);
    return text;
  }

  /** As JSON would have it. A number, `true` or `false` without quotes is not text. */
  data(depth = 0): unknown {
    if (depth > MAX_DATA_DEPTH)
      throw this.error(`This is nested too deeply, or holds itself. Keep it to ${MAX_DATA_DEPTH} levels.`);
    if (this.isEmpty) return null;
    if (this.isList) return this.items().map((item) => item.data(depth + 1));
    if (!yaml().isScalar(this.#node)) {
      return Object.fromEntries(this.entries().map((entry) => [entry.name, entry.data(depth + 1)]));
    }
    const text = String(this.#node.value ?? '');
    const isLiteral = this.#node.type === 'PLAIN' && /^(true|false|-?(0|[1-9]\d{0,14})(\.\d+)?)$/i.test(text);
    return isLiteral ? JSON.parse(text.toLowerCase()) : text;
  }

  /** A lone value counts as a list of one. */
  items(): Value[] {
    if (!yaml().isSeq(this.#node)) return [this];
    const items = this.#node.items.map((item) => this.#child(item, this.name, item));
    return items.filter((item) => !item.isEmpty);
  }

  /** The values of a map, each named by its key. */
  entries(): Value[] {
    if (!yaml().isMap(this.#node)) throw this.error(`Expected keys in ${this.name}. ${GENERAL_ADVICE}`);
    return this.#node.items.map(({ key, value }) => {
      const name = this.#child(key, 'A key', key).text();
      return this.#child(value, name, key);
    });
  }

  #child(node: unknown, name: string, start: unknown): Value {
    const offset = yaml().isNode(start) ? start.range?.[0] : undefined;
    const line = offset === undefined ? this.line : this.#source.lines.linePos(offset).line;
    return new Value(node, this.#source, name, line);
  }
}

export function parseYaml(original: string, path: string): Value {
  // Text copied from a web page has no-break spaces, which YAML does not take for spaces.
  const text = original.replaceAll('\u00a0', ' ');
  assertModest(text, path);
  const lines = new (yaml().LineCounter)();
  const options = { schema: 'failsafe', lineCounter: lines, uniqueKeys: false, prettyErrors: false };
  const document = yaml().parseDocument(text, options);
  const [error] = document.errors;
  if (error) {
    const advice = SYNTAX_ADVICE[error.code] ?? GENERAL_ADVICE;
    throw errorAt(path, lines.linePos(error.pos[0]).line, `This is not valid YAML. ${advice}`);
  }
  const aliases = resolveAliases(document, (offset, problem) =>
    errorAt(path, lines.linePos(offset).line, problem),
  );
  const source = { path, text, aliases, lines };
  const firstLine = lines.linePos(document.contents?.range[0] ?? 0).line;
  return new Value(document.contents, source, 'the file', firstLine);
}

/** The library keeps some hundred bytes for each bracket or comma, so even a small file could use up the heap. */
function assertModest(text: string, path: string): void {
  const parser = new (yaml().Parser)();
  const refusal = (problem: string): UsageError =>
    errorAt(
      path,
      text.slice(0, parser.offset).split('\n').length,
      `${problem} Check that it is the right file.`,
    );
  let tokens = 0;
  for (const token of new (yaml().Lexer)().lex(text)) {
    // The parser works only as it is read from.
    Array.from(parser.next(token));
    tokens += 1;
    if (parser.stack.length > MAX_DEPTH) throw refusal('This is nested too deeply.');
    if (tokens > MAX_TOKENS) throw refusal(`The limit is ${MAX_TOKENS} YAML tokens.`);
  }
}

export function errorAt(path: string, line: number, problem: string): UsageError {
  return new UsageError(printable(`${path}, line ${line}: ${clip(problem, MAX_MESSAGE_LENGTH)}`));
}
