import { fileURLToPath } from 'node:url';
import { checklistOf, type Item, loadTasks, type Task } from '../../src/index.js';

export const CHECKLISTS_FOLDER: string = fileURLToPath(new URL('../../docs/checklists', import.meta.url));

const INDEX_INTRODUCTION = `# Go-live checklists

What to check in your own Alipay or Stripe integration before it takes real money. You do not need paygym to use them. Each is
written by \`npm run checklists\` from the items that paygym grades on that product, so change the items, not the page.
They rest on the providers' docs and SDKs and on paygym's simulators, and have not been run against Alipay or Stripe.
`;

/** Where both levels have an item, the advanced task's wording is the stricter. */
function itemsOfBoth(basic: Task, advanced: Task): Item[] {
  const stricter = (item: Item): Item =>
    advanced.items.find(({ id, title }) => id === item.id || title === item.title) ?? item;
  return [...new Set([...basic.items.map(stricter), ...advanced.items])];
}

/** Every page of the folder, by its file name. */
export async function checklistPages(): Promise<Record<string, string>> {
  const tasks = await loadTasks(['alipay', 'stripe']);
  const pages: Record<string, string> = {};
  const links: string[] = [];
  for (const advanced of tasks.filter(({ id }) => id.endsWith('/advanced'))) {
    const [provider, product] = advanced.id.split('/');
    const basic = tasks.find(({ id }) => id === `${provider}/${product}/basic`);
    if (!basic) throw new Error(`${advanced.id} has no basic task.`);
    const page = provider === 'alipay' ? `${product}.md` : `${provider}-${product}.md`;
    pages[page] = checklistOf({ ...advanced, items: itemsOfBoth(basic, advanced) });
    links.push(`- [${advanced.checklist?.subject ?? product}](${page})\n`);
  }
  return { ...pages, 'README.md': `${INDEX_INTRODUCTION}\n${links.sort().join('')}` };
}
