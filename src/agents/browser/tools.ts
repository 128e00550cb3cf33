// The one definition of the browser tools, for the built-in agent and for MCP.
import { z } from 'zod';
import { pageArguments, pageOf } from '../builtin/tools/page.js';
import type { ToolResult } from '../transcript.js';
import { type AgentBrowser, VIEWPORT } from './browser.js';
import type { Detail } from './outline.js';
import type { Tab } from './tab.js';

export interface BrowserTool<Input = unknown> {
  readonly name: string;
  readonly description: string;
  readonly schema: z.ZodType<Input>;
  run(input: Input, browser: AgentBrowser, signal?: AbortSignal): Promise<ToolResult>;
}

/** The most that every provider takes in a request with many images. */
const MAX_SCREENSHOT_HEIGHT = 2000;
const JPEG_QUALITY = 80;

// It becomes part of a selector, so it must not be able to hold another.
const ref = z
  .string()
  .regex(/^(f\d+)*e\d+$/, 'Give a ref as the snapshot shows it, such as e12 or f1e12.')
  .describe('From the newest snapshot, such as f1e12.');

function define<Input>(tool: BrowserTool<Input>): BrowserTool<Input> {
  return tool;
}

async function snapshotOf(tab: Tab, detail: Detail = 'brief', startLine = 1): Promise<ToolResult> {
  const lines = (await tab.describe(detail)).split('\n');
  return { text: pageOf(lines.slice(startLine - 1).join('\n'), startLine) };
}

const open = define({
  name: 'browser_open',
  description:
    'Opens a URL in the browser and returns a snapshot of the page. ' +
    "The browser reaches only the task's practice services, and your own app on the port that its settings give.",
  schema: z.object({ url: z.string().min(1).max(8000) }),
  async run({ url }, browser, signal) {
    const checked = browser.checkUrl(url.trim());
    return browser.use(async (tab) => {
      await tab.open(checked);
      return snapshotOf(tab);
    }, signal);
  },
});

const snapshot = define({
  name: 'browser_snapshot',
  description:
    'Returns the accessibility tree of the page and its frames, with a ref for each element to act on. ' +
    'Every other action returns it too. A long one comes in parts.',
  schema: z.object({ start_line: pageArguments.start_line }),
  run: ({ start_line: startLine }, browser, signal) =>
    browser.use((tab) => snapshotOf(tab, 'full', startLine), signal),
});

const screenshot = define({
  name: 'browser_screenshot',
  description: `Returns an image of the whole page, up to ${MAX_SCREENSHOT_HEIGHT} pixels of its height.`,
  schema: z.object({
    top: z.int().min(0).optional().describe('Where to start on a longer page, in pixels.'),
  }),
  run: ({ top = 0 }, browser, signal) =>
    browser.use(async ({ page }) => {
      const measured = Number(await page.evaluate('document.documentElement.scrollHeight'));
      const pageHeight = Math.max(measured || 0, VIEWPORT.height);
      if (top >= pageHeight) throw new Error(`the page is only ${pageHeight} pixels high.`);
      const height = Math.min(pageHeight - top, MAX_SCREENSHOT_HEIGHT);
      const clip = { x: 0, y: top, width: VIEWPORT.width, height };
      return {
        text: `The page from pixel ${top} to ${top + height}, of ${pageHeight}.`,
        screenshot: await page.screenshot({ type: 'jpeg', quality: JPEG_QUALITY, fullPage: true, clip }),
      };
    }, signal),
});

const click = define({
  name: 'browser_click',
  description: 'Clicks an element, and returns a new snapshot.',
  schema: z.object({ ref }),
  run: (input, browser, signal) =>
    browser.use(async (tab) => {
      await (await tab.element(input.ref)).click();
      return snapshotOf(tab);
    }, signal),
});

const type = define({
  name: 'browser_type',
  description: "Replaces a field's text and leaves the field, and returns a new snapshot.",
  schema: z.object({
    ref,
    text: z.string().max(10_000),
    submit: z.boolean().optional().describe('Presses Enter afterwards.'),
  }),
  run: (input, browser, signal) =>
    browser.use(async (tab) => {
      const field = await tab.element(input.ref);
      await field.fill(input.text);
      // Pages check a field when it is left. One that redrew itself has already lost the focus.
      if (input.submit) await tab.page.keyboard.press('Enter');
      else if ((await field.count().catch(() => 0)) > 0) await field.blur();
      return snapshotOf(tab);
    }, signal),
});

const select = define({
  name: 'browser_select',
  description: 'Chooses an option of a drop-down list, and returns a new snapshot.',
  schema: z.object({ ref, option: z.string().max(1000).describe('Its label, as the snapshot shows it.') }),
  run: (input, browser, signal) =>
    browser.use(async (tab) => {
      const list = await tab.element(input.ref);
      const labels = await list.evaluate(optionLabels);
      const index = labels.findIndex((label) => oneSpaced(label) === oneSpaced(input.option));
      if (labels.length === 0) throw new Error(`${input.ref} is not a drop-down list. Use browser_click.`);
      if (index < 0)
        throw new Error(`${input.ref} has no option "${input.option}". It has: ${labels.join(', ')}.`);
      await list.selectOption({ index });
      return snapshotOf(tab);
    }, signal),
});

/** Runs in the page. */
function optionLabels(element: Element): string[] {
  return element instanceof HTMLSelectElement ? Array.from(element.options, ({ label }) => label) : [];
}

/** Snapshots show every run of white space, no-break spaces included, as one space. */
function oneSpaced(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function browserTools({ textOnly = false }: { textOnly?: boolean }): BrowserTool[] {
  return [open, snapshot, ...(textOnly ? [] : [screenshot]), click, type, select];
}
