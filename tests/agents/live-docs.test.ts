// Both services are stand-ins on loopback, and the docs' hosts are reserved names that are never contacted.
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { redactor } from '../../src/agents/keys.js';
import { resolveLiveServices } from '../../src/agents/live-docs.js';
import { type AgentSelection, selectAgents } from '../../src/agents/select.js';
import { Fault, UsageError } from '../../src/support/errors.js';
import type { ScriptedToolCall } from '../support/scripted-model.js';
import { serveOnLoopback } from '../support/servers.js';
import { KEYS, makeTask, scriptedAgent } from './fixtures.js';
import { fetchCall, researchJob, researchTask, searchCall } from './research-fixtures.js';

const READER_KEY = 'made-up-jina-key';
const PAGE_URL = 'https://docs.pay.test/refunds';

type Answer = (response: ServerResponse) => void;

function answer(status: number, body = ''): Answer {
  return (response) => response.writeHead(status).end(body);
}

function readerPage(data: object = {}): Answer {
  const page = { title: 'Refunds', url: PAGE_URL, content: 'Send an amount.', ...data };
  return answer(200, JSON.stringify({ code: 200, status: 20000, data: page }));
}

function resultsPage(...links: string[]): Answer {
  const results = links.map(
    (link) => `<div class="result web-result">
      <h2><a rel="nofollow" class="result__a" href="${link}">Refunds &amp; more</a></h2>
      <a class="result__snippet" href="${link}">Send an
        <b>amount</b>.</a></div>`,
  );
  return answer(200, `<div id="links" class="results">${results.join('')}</div>`);
}

/** The stand-ins give `answers` in turn, and then repeat the last. */
async function startLive(answers: Answer[], options: { shell?: boolean; requestTimeoutMs?: number } = {}) {
  const { shell, requestTimeoutMs = 30_000 } = options;
  const requests: { path?: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const { url } = await serveOnLoopback(async (request, response) => {
    requests.push({ path: request.url, headers: request.headers, body: await text(request) });
    (answers[requests.length - 1] ?? answers.at(-1))?.(response);
  });
  const live = resolveLiveServices({
    PAYGYM_SEARCH_URL: `${url}/search`,
    PAYGYM_READER_URL: `${url}/reader`,
    JINA_API_KEY: READER_KEY,
  });
  const job = await researchJob();

  async function call(...toolCalls: ScriptedToolCall[]): Promise<string[]> {
    const livePatience = { retries: 2, firstBackoffMs: 1, requestTimeoutMs };
    const { agent, model } = await scriptedAgent([{ toolCalls }, { text: 'Done.' }], {
      live,
      livePatience,
      shell,
    });
    await agent.work(job);
    return model.requests[1]?.toolResults ?? [];
  }
  return { call, requests, job };
}

const OTHER_SITES = [
  'https://other.test/',
  'http://docs.pay.test/',
  'https://docs.pay.test.other.test/',
  'https://sub.docs.pay.test/',
  'https://docs.pay.test@other.test/',
  'https://docs.pay.test:8443/',
];

test("a search keeps only the results on the docs' hosts, and is not sent the reader's key", async () => {
  const wrapped = `//duckduckgo.com/l/?uddg=${encodeURIComponent(`${PAGE_URL}/partial`)}&amp;rut=1`;
  const { call, requests } = await startLive([resultsPage(...OTHER_SITES, PAGE_URL, wrapped), resultsPage()]);

  const [found, nothing] = await call(searchCall('a & b'), searchCall('nonsense'));

  expect(found).toBe(
    `1. Refunds & more\n${PAGE_URL}\nSend an amount.\n\n2. Refunds & more\n${PAGE_URL}/partial\nSend an amount.`,
  );
  expect(nothing).toContain('Nothing matches');
  expect(new URLSearchParams(requests[0]?.body).get('q')).toBe('a & b site:docs.pay.test');
  expect(requests[0]?.headers.authorization).toBeUndefined();
});

test.each([false, true])('a page is read once, through the reader (shell: %s)', async (shell) => {
  const { call, requests } = await startLive([readerPage()], { shell });

  const pages = await call(fetchCall('/refunds#top'), fetchCall(PAGE_URL, 3));

  expect(pages).toEqual(['# Refunds\n\nSend an amount.', 'Send an amount.']);
  expect(requests).toMatchObject([
    {
      path: '/reader',
      body: JSON.stringify({ url: PAGE_URL }),
      headers: { authorization: `Bearer ${READER_KEY}` },
    },
  ]);
});

test('an address on another host is refused without a request', async () => {
  const { call, requests } = await startLive([readerPage()]);

  const results = await call(...OTHER_SITES.map((url) => fetchCall(url)));

  expect(results).toEqual(OTHER_SITES.map(() => 'Error: only https pages on docs.pay.test can be fetched.'));
  expect(requests).toEqual([]);
});

test.each([
  ['is missing', readerPage({ warning: 'Target URL returned error 404: Not Found' }), 'there is no page'],
  ['leads to another host', readerPage({ url: 'https://other.test/' }), 'leads to another site'],
  ['is too large', readerPage({ content: 'x'.repeat(5 * 1024 * 1024) }), 'larger than'],
])('the model is told when a page %s', async (_case, reply, message) => {
  const { call } = await startLive([reply]);

  expect(await call(fetchCall(PAGE_URL))).toEqual([expect.stringContaining(message)]);
});

test('a passing outage is waited out and announced', async () => {
  const { call, job } = await startLive([answer(429), (response) => response.destroy(), readerPage()]);

  expect(await call(fetchCall(PAGE_URL))).toEqual([expect.stringContaining('Send an amount.')]);
  expect(job.notices).toHaveLength(2);
});

test.each([
  ['a rate-limited search', searchCall('refund'), answer(202), 3],
  ['a puzzle in place of results', searchCall('refund'), answer(200, '<div class="anomaly-modal"></div>'), 3],
  ['a failing reader', fetchCall(PAGE_URL), answer(503), 3],
  ['an answer that is not JSON', fetchCall(PAGE_URL), answer(200, '<html>'), 3],
  ['a failing docs site', fetchCall(PAGE_URL), readerPage({ warning: 'Target URL returned error 502' }), 3],
  ['a refused key', fetchCall(PAGE_URL), answer(401), 1],
])('%s is a fault', async (_case, toolCall, reply, requestCount) => {
  const { call, requests } = await startLive([reply]);

  await expect(call(toolCall)).rejects.toBeInstanceOf(Fault);
  expect(requests).toHaveLength(requestCount);
});

test('a service that never finishes its answer is a fault', async () => {
  const { call } = await startLive([(response) => response.write('{')], { requestTimeoutMs: 50 });

  await expect(call(fetchCall(PAGE_URL))).rejects.toThrow(
    'Gave up on Jina Reader after 3 requests (no answer',
  );
});

test.each<[Partial<AgentSelection>, string]>([
  [{ models: [], agents: ['reference'] }, "built-in agent's tools only"],
  [{ tasks: [researchTask(), makeTask({ id: 'demo/plain' })] }, 'no live docs for demo/plain.'],
  [{ env: { ...KEYS, PAYGYM_READER_URL: 'nonsense' } }, 'PAYGYM_READER_URL must be'],
  [{ env: { ...KEYS, JINA_API_KEY: 'two\nlines' } }, 'JINA_API_KEY holds a line break'],
])('live docs that cannot work are refused before any work: %#', (selection, message) => {
  const select = (): unknown =>
    selectAgents({
      agents: [],
      models: ['openai/a'],
      tasks: [researchTask()],
      env: KEYS,
      docs: 'live',
      ...selection,
    });

  expect(select).toThrow(UsageError);
  expect(select).toThrow(message);
});

test("the reader's key is redacted", () => {
  expect(redactor({ JINA_API_KEY: READER_KEY })(`Bearer ${READER_KEY}`)).toBe('Bearer [redacted]');
});
