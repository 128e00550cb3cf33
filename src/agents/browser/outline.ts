import type { Page } from 'playwright-core';

/** A node of Playwright's accessibility snapshot. Its other properties are states, such as `checked`. */
interface AriaNode {
  role: string;
  name?: string;
  text?: string;
  ref?: string;
  cursor?: string;
  children?: (AriaNode | string)[];
  [state: string]: unknown;
}

/** What is left out of a node's states: it is shown in another way, or says nothing to a reader. */
const NOT_STATES = ['role', 'name', 'text', 'ref', 'cursor', 'children', 'baseURI', 'active'];
/** Roles of elements that only hold or show text. Unless they are clickable, their refs would be noise. */
const PASSIVE_ROLES = [
  'generic',
  'paragraph',
  'heading',
  'list',
  'listitem',
  'term',
  'definition',
  'strong',
  'text',
];

/** A list of every country is half of a checkout page, and a task sees a hundred pages. */
const MAX_BRIEF_OPTIONS = 100;
const OPTIONS_OF_FOLDED_LIST = 3;

/** `brief` shortens very long lists of options. */
export type Detail = 'brief' | 'full';

/** The page and its frames, one line for each element. It is terser than Playwright's YAML, as a task takes many. */
export async function outlineOf(page: Page, detail: Detail): Promise<string> {
  const nodes = (await page.ariaSnapshotJSON({ mode: 'ai' })) as AriaNode[];
  return nodes.flatMap((node) => linesOf(node, detail)).join('\n');
}

function linesOf(node: AriaNode | string, detail: Detail): string[] {
  if (typeof node === 'string') return [`- ${node}`];
  const { role, name, text, ref, cursor, children = [] } = node;
  const isPassive = PASSIVE_ROLES.includes(role) && cursor !== 'pointer';
  const states = statesOf(node);
  const childLines = (): string[] => children.flatMap((child) => linesOf(child, detail));
  if (isPassive && ['generic', 'text'].includes(role) && !name && states.length === 0) {
    return [...(text ? [`- ${text}`] : []), ...childLines()];
  }

  const marks = ref && !isPassive ? [...states, `[ref=${ref}]`] : states;
  const head = ['-', role, ...(name ? [JSON.stringify(name)] : []), ...marks].join(' ');
  const isSelect = role === 'combobox' && children.length > 0 && children.every(isOption);
  const inner = isSelect ? [optionsLine(children, detail)] : childLines();
  return [text ? `${head}: ${text}` : head, ...inner.map((line) => `  ${line}`)];
}

function statesOf(node: AriaNode): string[] {
  return Object.entries(node)
    .filter(([key, value]) => !NOT_STATES.includes(key) && value !== false && value !== undefined)
    .map(([key, value]) => (value === true ? `[${key}]` : `[${key}=${JSON.stringify(value)}]`));
}

function isOption(node: AriaNode | string): node is AriaNode {
  return typeof node !== 'string' && node.role === 'option';
}

function optionsLine(options: readonly AriaNode[], detail: Detail): string {
  const isWhole = detail === 'full' || options.length <= MAX_BRIEF_OPTIONS;
  const shown = options.filter(
    ({ selected }, index) => isWhole || selected || index < OPTIONS_OF_FOLDED_LIST,
  );
  const labels = shown.map((option) => [JSON.stringify(option.name ?? ''), ...statesOf(option)].join(' '));
  if (!isWhole) labels.push(`and ${options.length - shown.length} more, which browser_snapshot lists`);
  return `- options: ${labels.join(', ')}`;
}
