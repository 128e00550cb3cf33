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

/** The page and its frames, one line for each element. It is terser than Playwright's YAML, as a task takes many. */
export async function outlineOf(page: Page): Promise<string> {
  const nodes = (await page.ariaSnapshotJSON({ mode: 'ai' })) as AriaNode[];
  return nodes.flatMap(linesOf).join('\n');
}

function linesOf(node: AriaNode | string): string[] {
  if (typeof node === 'string') return [`- ${node}`];
  const { role, name, text, ref, cursor, children = [] } = node;
  const isPassive = PASSIVE_ROLES.includes(role) && cursor !== 'pointer';
  const states = statesOf(node);
  if (isPassive && ['generic', 'text'].includes(role) && !name && states.length === 0) {
    return [...(text ? [`- ${text}`] : []), ...children.flatMap(linesOf)];
  }

  const marks = ref && !isPassive ? [...states, `[ref=${ref}]`] : states;
  const head = ['-', role, ...(name ? [JSON.stringify(name)] : []), ...marks].join(' ');
  const isSelect = role === 'combobox' && children.length > 0 && children.every(isOption);
  const inner = isSelect ? optionLines(children) : children.flatMap(linesOf);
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

function optionLines(options: readonly AriaNode[]): string[] {
  const labels = options.map((option) => [JSON.stringify(option.name ?? ''), ...statesOf(option)].join(' '));
  return [`- options: ${labels.join(', ')}`];
}
