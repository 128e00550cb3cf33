import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { request } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { AgentBrowser } from '../../src/agents/browser/browser.js';
import { type Address, destinationOf } from '../../src/agents/browser/gate.js';
import { serveBrowserTools } from '../../src/agents/browser/mcp.js';
import { commandAgent } from '../../src/agents/command.js';
import { PROVIDER_NAMES } from '../../src/agents/providers.js';
import { launchChromium } from '../../src/grade/chromium.js';
import { WorkbenchSupply } from '../../src/run/workbench.js';
import { sandboxBackend } from '../../src/sandbox/backends.js';
import { Fault } from '../../src/support/errors.js';
import { freePort } from '../../src/support/free-port.js';
import { serveOnLoopback } from '../support/servers.js';
import { refOf } from '../support/snapshots.js';
import { makeFolder, makeJob, makeTask, scriptedAgent, shellCall } from './fixtures.js';

const FORM = `
  <label>Name <input required maxlength="5"></label>
  <label><input type="checkbox"> Gift</label>
  <label>Size <select><option>Small<option>Very&nbsp;large</select></label>
  <label>Receipt <input type="file"></label>
  <button onclick="alert('Sent')">Send</button>`;

function servePage(html: string) {
  return serveOnLoopback((_request, response) => response.setHeader('content-type', 'text/html').end(html));
}

async function connectOverMcp(browser: AgentBrowser) {
  const service = await serveBrowserTools(browser);
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(async () => {
    await client.close();
    service.close();
    await browser.close();
  });
  await client.connect(new StreamableHTTPClientTransport(new URL(service.url)));
  async function call(name: string, input: Record<string, unknown> = {}) {
    const { content, isError } = (await client.callTool({ name, arguments: input })) as CallToolResult;
    const text = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('');
    return isError ? `Error: ${text}` : text;
  }
  return { client, call, url: service.url };
}

/** A job whose task offers a browser, on the workbench that a run would give it. */
async function browserJob() {
  const practice = { ports: [], connect: (port: number) => ({ PORT: String(port) }), close: async () => {} };
  const task = makeTask({ offersBrowser: true, startPractice: async () => practice });
  const supply = new WorkbenchSupply(sandboxBackend('bubblewrap'), task, 7, await makeFolder());
  onTestFinished(() => supply.close());
  return () => makeJob({ task, workbench: () => supply.get() });
}

test('an MCP client fills in a form in a cross-origin frame, and its mistakes come back as results', async () => {
  const form = await servePage(FORM);
  const shop = await servePage(`<iframe width="900" src="${form.url}"></iframe>`);
  const alias = await freePort();
  const routes = new Map([
    [alias, shop.port],
    [form.port, form.port],
  ]);
  const { client, call, url } = await connectOverMcp(
    new AgentBrowser(launchChromium, () => ({ routes, hosts: [] })),
  );
  expect(await call('browser_snapshot')).toBe('Error: no page is open. Call browser_open first.');

  const page = await call('browser_open', { url: `localhost:${alias}` });
  const typed = await call('browser_type', { ref: refOf(page, 'textbox "Name"'), text: 'Ada Lovelace' });
  expect(typed).toMatch(/textbox "Name" \[required\] \[ref=\w+\]: Ada L$/m);
  expect(await call('browser_click', { ref: refOf(page, 'checkbox "Gift"') })).toContain('"Gift" [checked]');
  const size = refOf(page, 'combobox "Size"');
  expect(await call('browser_select', { ref: size, option: 'Very large' })).toContain(
    'options: "Small", "Very large" [selected]',
  );
  expect(await call('browser_click', { ref: refOf(page, 'button "Send"') })).toContain('dialog: Sent');
  expect(await call('browser_click', { ref: refOf(page, 'button "Receipt"') })).toContain(
    'cannot be uploaded',
  );
  expect(await client.callTool({ name: 'browser_screenshot', arguments: {} })).toMatchObject({
    content: [{ type: 'text' }, { type: 'image', data: expect.stringMatching(/^\/9j\//) }],
  });

  expect(await call('browser_select', { ref: size, option: 'Huge' })).toMatch(/^Error: .*It has: Small/);
  expect(await call('browser_click', { ref: 'f9e999' })).toMatch(/^Error: there is no element/);
  expect(await call('browser_click', { ref: 'e1 >> button' })).toMatch(/^Error: .*Give a ref/s);
  for (const headers of [{ host: 'shop.test' }, { origin: shop.url }]) {
    const { statusCode, body } = await request(url, { method: 'POST', headers });
    await body.dump();
    expect(statusCode).toBe(403);
  }
});

test('neither a tool nor a page takes the browser to a file, or to a port or a host that is not listed', async () => {
  const secret = pathToFileURL(join(await makeFolder(), 'secret.txt'));
  await writeFile(secret, 'the answers');
  let strayRequests = 0;
  const other = await serveOnLoopback((_request, response) => response.end(String(++strayRequests)));
  const shop = await serveOnLoopback(({ url = '' }, response) => {
    const location = new URL(url, other.url).searchParams.get('to');
    if (location) response.writeHead(302, { location }).end();
    else {
      response.setHeader('content-type', 'text/html').end(`
        <a href="${secret}">File</a> <img src="${other.url}">
        <img src="https://js.listed.test"> <img src="https://unlisted.test"> <img src="http://js.listed.test">
        <script>new WebSocket('ws://localhost:${other.port}')</script>`);
    }
  });
  const greetings: string[] = [];
  const standIn = createServer((socket) =>
    socket.once('data', (data) => {
      greetings.push(data.toString('latin1'));
      socket.destroy();
    }),
  );
  const standInPort = await freePort();
  await once(standIn.listen(standInPort, '127.0.0.1'), 'listening');
  onTestFinished(() => void standIn.close());
  const dialled = new Set<string>();
  const dial = ({ host, port }: Address) => {
    dialled.add(`${host}:${port}`);
    return connect(host === '127.0.0.1' ? port : standInPort, '127.0.0.1');
  };
  const reach = { routes: new Map([[shop.port, shop.port]]), hosts: ['*.listed.test'] };
  const { call } = await connectOverMcp(new AgentBrowser(launchChromium, () => reach, dial));

  for (const url of [secret.href, `view-source:${shop.url}`, 'chrome://version', other.url]) {
    expect(await call('browser_open', { url })).toMatch(/^Error: .* is out of the browser's reach/);
  }
  for (const target of [secret.href, other.url]) {
    expect(await call('browser_open', { url: `${shop.url}/?to=${target}` })).toMatch(/^Error: /);
  }
  const page = await call('browser_open', { url: shop.url });
  expect(page + (await call('browser_click', { ref: refOf(page, 'link "File"') }))).not.toContain(
    'the answers',
  );
  expect(strayRequests).toBe(0);
  expect([...dialled].sort()).toEqual([`127.0.0.1:${shop.port}`, 'js.listed.test:443']);
  expect(greetings[0]).toContain('js.listed.test');
});

test.each([
  ['js.one.test', true],
  ['a.js.one.test', false],
  ['a.b.two.test', true],
  ['two.test', false],
  ['nottwo.test', false],
  ['a.two.test.other.test', false],
])('with js.one.test and *.two.test listed, %s is in reach: %s', (host, isInReach) => {
  const reach = { routes: new Map(), hosts: ['js.one.test', '*.two.test'] };
  expect(destinationOf({ host, port: 443 }, reach) !== undefined).toBe(isInReach);
});

test('every provider is shown screenshots of the app in the sandbox as images, and only the newest', async () => {
  const newJob = await browserJob();
  const { env } = await (await newJob()).workbench();
  const app = `require('http').createServer((_, reply) => reply.end('My shop')).listen(process.env.PORT, () => console.log('up'))`;
  const opening = await scriptedAgent(
    [
      {
        toolCalls: [
          shellCall(`node -e "${app}" > log & for i in $(seq 300); do [ -s log ] && break; sleep 0.1; done`),
          { name: 'browser_open', input: { url: `http://127.0.0.1:${env.PORT}` } },
        ],
      },
      { text: 'Done.' },
    ],
    { textOnly: true },
  );
  await opening.agent.work(await newJob());
  expect(opening.model.requests[1]?.toolResults[1]).toContain('My shop');
  expect(opening.model.requests[0]?.toolNames).not.toContain('browser_screenshot');

  const screenshot = { name: 'browser_screenshot', input: { top: 880 } };
  const imageShapes = {
    anthropic: /"type":"image","source":\{"type":"base64","media_type":"image\/jpeg","data":"\/9j\//,
    openai: /"type":"input_image","image_url":"data:image\/jpeg;base64,\/9j\//,
    google: /"inlineData":\{"mimeType":"image\/jpeg","data":"\/9j\//,
    openrouter: /"role":"user","content":\[[^\]]*"image_url":\{"url":"data:image\/jpeg;base64,\/9j\//,
    compatible: /"role":"user","content":\[[^\]]*"image_url":\{"url":"data:image\/jpeg;base64,\/9j\//,
  };
  for (const provider of PROVIDER_NAMES) {
    const { agent, model } = await scriptedAgent([{ toolCalls: [screenshot] }, { text: 'Done.' }], {
      provider,
    });
    await agent.work(await newJob());
    expect(JSON.stringify(model.requests[1]?.body), provider).toMatch(imageShapes[provider]);
  }

  const job = await newJob();
  const { agent, model } = await scriptedAgent([
    { toolCalls: Array(20).fill(screenshot) },
    { toolCalls: [screenshot] },
    { text: 'Done.' },
  ]);
  await agent.work(job);
  expect(model.requests.map(({ body }) => JSON.stringify(body).split('base64,').length - 1)).toEqual([
    0, 20, 5,
  ]);
  expect(job.transcript.screenshots().size).toBe(21);
});

test("an agent's command reaches the tools from its sandbox at PAYGYM_MCP_URL", async () => {
  const job = await (await browserJob())();
  const list = `fetch(process.env.PAYGYM_MCP_URL, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }),
  }).then((reply) => reply.json()).then(({ result }) => console.log(result.tools.map(({ name }) => name).join()))`;
  await commandAgent(`node -e "${list}"`, { textOnly: true }).work(job);
  expect(job.transcript.toJSON().steps[1]?.observation?.results[0]?.content).toBe(
    'browser_open,browser_snapshot,browser_click,browser_type,browser_select\n',
  );
});

test("a Chromium that does not start is paygym's fault, not a result for the model", async () => {
  const fault = new Fault('grader', 'Chromium was not found.');
  const browser = new AgentBrowser(
    () => Promise.reject(fault),
    () => ({ routes: new Map(), hosts: [] }),
  );
  const plain = await makeJob({ task: makeTask({ offersBrowser: true }) });
  const job = { ...plain, workbench: async () => ({ ...(await plain.workbench()), browser }) };
  const { agent } = await scriptedAgent([{ toolCalls: [{ name: 'browser_snapshot', input: {} }] }]);
  await expect(agent.work(job)).rejects.toBe(fault);
});
