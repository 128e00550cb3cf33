// What a buyer perceives of a page, as lines: its texts, and each control with its state. No id, class, name or limit
// that lives only in an attribute counts. Chromium is the authority; the parser is a quick copy that is held to it.
import { DomUtils, parseDocument } from 'htmlparser2';
import type { Page } from 'playwright-core';

type Nodes = ReturnType<typeof parseDocument>['children'];

/** A change leaves most sections as they were, so each is read once. */
const sectionsRead = new Map<string, string[]>();

export function perceiveByParser(markup: string): string {
  return markup
    .split('</section>')
    .flatMap((part) =>
      part.split('<section ').map((piece, index) => (index > 0 ? `<section ${piece}` : piece)),
    )
    .flatMap((section) => {
      const lines = sectionsRead.get(section) ?? linesOf(parseDocument(section).children);
      sectionsRead.set(section, lines);
      return lines;
    })
    .join('\n');
}

function linesOf(nodes: Nodes): string[] {
  return nodes.flatMap((node) => {
    if (DomUtils.isText(node)) return node.data.replaceAll(/\s+/g, ' ').trim() || [];
    if (!DomUtils.isTag(node)) return [];
    const { name, attribs: attributes, children } = node;
    if (name === 'button') return [`[button disabled=${'disabled' in attributes}]`, ...linesOf(children)];
    if (name === 'select') {
      const chosen = children.filter(DomUtils.isTag).findIndex(({ attribs }) => 'selected' in attribs);
      return `[list chosen=${Math.max(chosen, 0)} ${linesOf(children).join('|')}]`;
    }
    if (name !== 'input') return linesOf(children);
    const { type, value, placeholder } = attributes;
    if (type === 'checkbox' || type === 'radio') return `[${type} checked=${'checked' in attributes}]`;
    return `[box locked=${'readonly' in attributes} ${value || placeholder || ''}]`;
  });
}

/** Draws each in turn in an open Checkout page, and keeps what shows at once or after one tick of a box or radio. */
export function perceiveInChromium(page: Page, markups: readonly string[]): Promise<string[]> {
  return page.evaluate((contents) => {
    // A copy has none of the page's listeners, which would post each tick to the simulator.
    const original = document.querySelector('#content') as HTMLElement;
    const root = original.cloneNode() as HTMLElement;
    original.replaceWith(root);
    const squeeze = (text: string | null): string => (text ?? '').replaceAll(/\s+/g, ' ').trim();

    const describe = (node: Node): string => {
      if (node instanceof Text) return node.parentElement?.closest('select') ? '' : squeeze(node.data);
      if (node instanceof HTMLButtonElement) return `[button disabled=${node.disabled}]`;
      if (node instanceof HTMLSelectElement) {
        return `[list chosen=${Math.max(node.selectedIndex, 0)} ${[...node.options].map(({ text }) => squeeze(text)).join('|')}]`;
      }
      if (!(node instanceof HTMLInputElement)) return '';
      if (node.type === 'checkbox' || node.type === 'radio') return `[${node.type} checked=${node.checked}]`;
      return `[box locked=${node.readOnly} ${node.value || node.placeholder}]`;
    };

    const shows = (node: Node): boolean => {
      const element = node instanceof Element ? node : (node.parentElement as Element);
      if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
      const { width, height, left, right } = element.getBoundingClientRect();
      return width > 1 && height > 1 && right > 0 && left < innerWidth;
    };

    return contents.map((content) => {
      root.innerHTML = content;
      const parts: { node: Node; line: string }[] = [];
      const walker = document.createTreeWalker(root);
      while (walker.nextNode()) parts.push({ node: walker.currentNode, line: describe(walker.currentNode) });
      const described = parts.filter(({ line }) => line !== '');
      let unseen = described.filter(({ node }) => !shows(node));
      for (const toggle of root.querySelectorAll<HTMLElement>('[type=checkbox], [type=radio]')) {
        if (unseen.length === 0 || !shows(toggle)) continue;
        toggle.click();
        unseen = unseen.filter(({ node }) => !shows(node));
      }
      return described
        .filter((part) => !unseen.includes(part))
        .map(({ line }) => line)
        .join('\n');
    });
  }, markups);
}
