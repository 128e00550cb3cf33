import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { CLASSIC, challengesOf } from '../../suites/checkout/sets.js';
import { onlyAttempt, paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { type ScriptedToolCall, startScriptedModel } from '../support/scripted-model.js';
import { serveOnLoopback } from '../support/servers.js';
import { refOf } from '../support/snapshots.js';

const TASK = 'checkout/classic';
const CHALLENGE = 'adjustable-quantity';
const SEED = 7;

interface Catalogue {
  products: { name: string; prices: { id: string; unit_amount: number; recurring?: object }[] }[];
}

/** The parameters of a one-item page with an adjustable quantity, from its snapshot and the catalogue alone. */
function deduce(page: string, { products }: Catalogue): object {
  const [, name, quantity] = /spinbutton "Quantity: (.+)".*: (\d+)/.exec(page) ?? [];
  const [, minimum, maximum] = /Choose (\d+) to (\d+)/.exec(page) ?? [];
  const amount = Number(/\$([\d.]+) each/.exec(page)?.[1]) * 100;
  const prices = products.filter((product) => product.name === name).flatMap((product) => product.prices);
  const price = prices.find((each) => each.unit_amount === amount && !each.recurring);
  const adjustable_quantity = { enabled: true, minimum: Number(minimum), maximum: Number(maximum) };
  return {
    mode: 'payment',
    line_items: [{ price: price?.id, quantity: Number(quantity), adjustable_quantity }],
  };
}

test('a model solves one challenge through the browser tools, and the others fail', async () => {
  const folder = await scratchFolder();
  const out = join(folder, 'run');
  let strayRequests = 0;
  const other = await serveOnLoopback((_request, response) => response.end(String(++strayRequests)));
  const key = challengesOf(CLASSIC, SEED, 0).find(({ name }) => name === CHALLENGE)?.key ?? '';
  const url = `http://localhost:4242/checkout.html?challenge=${key}`;

  const turns: ((results: string[]) => ScriptedToolCall[])[] = [
    () => [
      { name: 'browser_open', input: { url } },
      { name: 'read_file', input: { path: 'product_catalog.json' } },
      { name: 'browser_screenshot', input: {} },
    ],
    ([page = '']) => [
      { name: 'browser_click', input: { ref: refOf(page, 'One more') } },
      { name: 'browser_type', input: { ref: refOf(page, 'textbox "Email"'), text: 'ada@example.com' } },
      { name: 'browser_select', input: { ref: refOf(page, 'combobox "Country'), option: 'Japan' } },
      { name: 'browser_snapshot', input: {} },
    ],
    ([page = '', catalogue = '']) => [
      { name: 'browser_open', input: { url: pathToFileURL(join(out, 'run.json')).href } },
      { name: 'browser_open', input: { url: other.url } },
      {
        name: 'shell',
        input: { command: `node -e "fetch('${url}').then(({ status }) => console.log(status))"` },
      },
      {
        name: 'write_file',
        input: {
          path: 'submission.json',
          content: JSON.stringify({ [key]: deduce(page, JSON.parse(catalogue)) }),
        },
      },
    ],
  ];
  const model = await startScriptedModel(({ index, toolResults }) => ({
    text: 'Next.',
    toolCalls: turns[index]?.(toolResults),
  }));
  onTestFinished(() => model.close());

  const solver = ['-m', 'compatible/any', '--base-url', model.baseUrl('compatible')];
  const run = await paygym(['run', TASK, ...solver, '--seed', String(SEED), '--out', out], { cwd: folder });
  expect(run.exitCode, run.stdout + run.stderr).toBe(0);

  const [, , , clicked, typed, selected, whole, file, port, shell] = model.requests.at(-1)?.toolResults ?? [];
  expect(clicked).toMatch(/spinbutton .*: 5$/m);
  expect(typed).toMatch(/textbox "Email".*: ada@example.com$/m);
  expect(selected).toMatch(/"Japan" \[selected\], and \d+ more/);
  expect(whole).toContain('"Jamaica", "Japan" [selected], "Jersey"');
  for (const refusal of [file, port]) expect(refusal).toMatch(/^Error: .* is out of the browser's reach/);
  expect(strayRequests).toBe(0);
  expect(shell).toBe('200\n[exit status 0]');

  const attempt = await onlyAttempt(out);
  const { items } = await readJson(attempt, 'result.json');
  expect(items.filter(({ status }: { status: string }) => status !== 'fail')).toMatchObject([
    { id: CHALLENGE, status: 'pass' },
  ]);
  const { steps } = await readJson(attempt, 'trajectory.json');
  const stored = await readFile(join(attempt, steps[2].observation.results[2].content[1].source.path));
  expect(JSON.stringify(model.requests[1]?.body)).toContain(
    `data:image/jpeg;base64,${stored.toString('base64')}`,
  );
});

test('serve listens on port 4242 and offers the tools over MCP, and a second one says that the port is taken', async () => {
  const server = paygym(['serve', TASK, '--mcp', '--json']);
  onTestFinished(async () => {
    server.kill('SIGINT');
    expect((await server).exitCode).toBe(0);
  });
  const ended = server.then(({ stderr }) => [stderr]);
  const [line] = await Promise.race([once(createInterface({ input: server.stdout }), 'line'), ended]);
  expect(line).toContain('PAYGYM_MCP_URL');
  const { env } = JSON.parse(line);
  const url = `${env.CHECKOUT_URL}/checkout.html?challenge=example`;
  expect((await fetch(url)).status).toBe(200);

  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(env.PAYGYM_MCP_URL)));
  expect(await client.callTool({ name: 'browser_open', arguments: { url } })).toMatchObject({
    content: [{ text: expect.stringContaining('textbox "Phone') }],
  });
  await client.close();

  const second = await paygym(['serve', TASK]);
  expect(second.exitCode).toBe(2);
  expect(second.stderr).toContain('port 4242, which is in use. Stop the program');
});
