// What a buyer perceives of a page, as lines: its texts, and each control with its state. No id, class, name or limit
// that lives only in an attribute counts. Chromium is the authority; the parser is a quick copy that is held to it.
import { Parser } from 'htmlparser2';
import type { Page } from 'playwright-core';

const LIST = /<select[^>]*>(.*?)<\/select>/gs;
/** Most of a page is its list of billing countries, which is read once. */
const listsRead = new Map<string, string>();

const tidy = (text: string): string => text.replaceAll(/\s+/g, ' ').trim();

export function perceiveByParser(markup: string): string {
  const lines: string[] = [];
  let text = '';
  const endText = (): void => {
    if (text.trim()) lines.push(tidy(text));
    text = '';
  };
  const lists: string[] = [];
  const parser = new Parser({
    ontext(part) {
      text += part;
    },
    onclosetag: endText,
    onopentag(tag, attributes) {
      endText();
      if (tag === 'select') lines.push(lists.shift() ?? '');
      if (tag === 'button') lines.push(`[button disabled=${'disabled' in attributes}]`);
      if (tag !== 'input') return;
      const { type, value, placeholder } = attributes;
      if (type === 'checkbox' || type === 'radio') lines.push(`[${type} checked=${'checked' in attributes}]`);
      else lines.push(`[box locked=${'readonly' in attributes} ${value || placeholder || ''}]`);
    },
  });
  parser.end(
    markup.replaceAll(LIST, (_, options: string) => {
      lists.push(readList(options));
      return '<select></select>';
    }),
  );
  return lines.join('\n');
}

function readList(options: string): string {
  const known = listsRead.get(options);
  if (known) return known;
  const labels: string[] = [];
  let chosen = 0;
  new Parser({
    onopentag(_, attributes) {
      if ('selected' in attributes) chosen = labels.length;
      labels.push('');
    },
    ontext(part) {
      labels[labels.length - 1] += part;
    },
  }).end(options);
  const line = `[list chosen=${chosen} ${labels.map(tidy).join('|')}]`;
  listsRead.set(options, line);
  return line;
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
