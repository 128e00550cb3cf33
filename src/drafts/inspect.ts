// What can be known of a check by parsing it. Nothing here runs it.
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { parse } from '@babel/parser';
import { messageOf } from '../support/errors.js';
import { isWithin } from '../support/paths.js';
import { CHECK_FILE, DRAFTS_FOLDER, type DraftText } from './draft.js';
import type { Rejection } from './record.js';
import { codePointOf, UNSEEN } from './visible.js';

/** Each can load code that no `import` statement names, such as a draft that nobody has accepted. */
const LOADER_NAMES = new Set(['require', 'createRequire', 'eval', 'jitiImport']);
const LOADER_NODES = new Set(['ImportExpression', 'TSImportEqualsDeclaration']);
const LOADER_MODULES = /^(node:)?(module|vm|worker_threads)$|^jiti(\/|$)/;

interface SyntaxNode {
  type: string;
  name?: unknown;
  source?: { value?: unknown } | null;
}

export function inspectCheck({ check, folder }: DraftText): Rejection | undefined {
  const [unseen] = check.match(UNSEEN) ?? [];
  if (unseen) {
    return forbidden(`holds ${codePointOf(unseen)}, which a reviewer cannot see. Write it as an escape`);
  }
  let nodes: SyntaxNode[];
  try {
    const options = { sourceType: 'module', createImportExpressions: true } as const;
    nodes = [...nodesIn(parse(check, { ...options, plugins: ['typescript'] }).program)];
  } catch (error) {
    return { kind: 'does-not-compile', detail: `${CHECK_FILE}: ${messageOf(error)}` };
  }
  for (const { type, name, source } of nodes) {
    if (LOADER_NODES.has(type) || (type === 'Identifier' && LOADER_NAMES.has(String(name)))) {
      return forbidden('loads code with import(), require or eval. Use an import statement');
    }
    if (typeof source?.value === 'string' && !mayImport(source.value, folder)) {
      return forbidden(
        `imports ${JSON.stringify(source.value)}. It may import packages and, by relative path, the pack's ` +
          'own code, but no draft and no module that loads code',
      );
    }
  }
  return undefined;
}

function forbidden(what: string): Rejection {
  return { kind: 'forbidden-code', detail: `${CHECK_FILE} ${what}.` };
}

function mayImport(specifier: string, folder: string): boolean {
  const isPlain = !isAbsolute(specifier) && !/[\\%?#:]/.test(specifier.replace(/^node:/, ''));
  if (!isPlain || LOADER_MODULES.test(specifier)) return false;
  if (!specifier.startsWith('.'))
    return !specifier.split('/').some((part) => ['..', DRAFTS_FOLDER].includes(part));
  // Some file systems ignore letter case.
  const drafts = dirname(folder).toLowerCase();
  const target = resolve(folder, specifier).toLowerCase();
  return !isWithin(drafts, target) && !relative(drafts, target).split(sep).includes(DRAFTS_FOLDER);
}

function* nodesIn(value: unknown): Generator<SyntaxNode> {
  if (typeof value !== 'object' || value === null) return;
  if ('type' in value) yield value as SyntaxNode;
  for (const child of Object.values(value)) yield* nodesIn(child);
}
