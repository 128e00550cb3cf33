import { options, type VNode } from 'preact';
import { printable } from '../../support/printable.js';

const SHOWN_PROPS = ['children', 'title', 'aria-label', 'data-label'];

/**
 * Preact keeps markup as text. This does the same for control and direction characters, which could make a line read
 * as something else. It is done here for every text on the page, so that no component can forget it.
 */
export function spellOutControlCharacters(): void {
  options.vnode = (vnode: VNode) => {
    if (typeof vnode.type !== 'string') return;
    const props: Record<string, unknown> = vnode.props;
    for (const name of SHOWN_PROPS) if (name in props) props[name] = visible(props[name]);
  };
}

function visible(child: unknown): unknown {
  if (Array.isArray(child)) return child.map(visible);
  if (typeof child !== 'string') return child;
  return child.replaceAll('\r\n', '\n').replace(/[^\n\t]+/g, printable);
}
