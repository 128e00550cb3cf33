import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { guardRequest } from '../../../src/agents/proxy/guard.js';
import { KEYS } from '../fixtures.js';
import { SHELL_TOOL, startProxy, WORK } from './fixtures.js';

const ADDRESS = 'https://files.example/a';
const saying = (part: object) => [{ role: 'user', content: [part] }];

test.each([
  ['messages', { tools: [{ type: 'web_search_20250305', name: 'web_search' }] }],
  ['messages', { tools: [{ type: 'invented_20990101' }] }],
  ['messages', { mcp_servers: [{ url: ADDRESS }] }],
  [
    'messages',
    { messages: saying({ type: 'tool_result', content: [{ source: { type: 'url', url: ADDRESS } }] }) },
  ],
  ['messages', { messages: saying({ type: 'document', source: { type: 'file', file_id: 'file_1' } }) }],
  ['responses', { tools: [{ type: 'namespace', tools: [{ type: 'mcp' }] }] }],
  ['responses', { tools: [{ type: 'shell', environment: { type: 'container_auto' } }] }],
  ['responses', { input: [{ type: 'additional_tools', tools: [{ type: 'web_search' }] }] }],
  ['responses', { input: saying({ type: 'input_file', file_url: ADDRESS }) }],
  ['responses', { background: true }],
  ['responses', { prompt: { id: 'pmpt_1' } }],
  ['chat', { web_search_options: {} }],
  ['chat', { Plugins: [{ id: 'web' }] }],
  ['chat', { preset: '@preset/search' }],
  ['chat', { tools: [{ type: 'openrouter:web_search' }] }],
  ['chat', { messages: saying({ type: 'image_url', image_url: { url: ADDRESS } }) }],
  ['chat', { messages: saying({ type: 'file', file: { file_data: ADDRESS } }) }],
  ['gemini', { tools: [{ googleSearch: {} }] }],
  ['gemini', { tools: { function_declarations: [], url_context: {} } }],
  ['gemini', { contents: [{ parts: [{ file_data: { file_uri: ADDRESS } }] }] }],
  ['gemini', { generateContentRequest: { cachedContent: 'cachedContents/1' } }],
] as const)('%s: %j is refused', (format, body) => {
  expect(() => guardRequest(format, body, 'any')).toThrow('is not allowed');
});

test.each([
  [
    'messages',
    { tools: [{ name: 'fetch', input_schema: { properties: { url: ADDRESS } } }, { type: 'bash_20250124' }] },
  ],
  [
    'messages',
    { messages: saying({ type: 'tool_use', input: { url: ADDRESS, tools: [{ type: 'hammer' }] } }) },
  ],
  [
    'responses',
    { background: false, tools: [{ type: 'local_shell' }, { type: 'tool_search', execution: 'client' }] },
  ],
  [
    'chat',
    {
      plugins: [],
      tools: [SHELL_TOOL],
      messages: saying({ image_url: { url: 'data:image/png;base64,AA' } }),
    },
  ],
  ['gemini', { contents: [{ parts: [{ functionResponse: { response: { url: ADDRESS } } }] }] }],
] as const)('%s: %j passes', (format, body) => {
  expect(guardRequest(format, body, 'any')).toMatchObject(body);
});

test('the model is pinned in the body, and only listed headers go on', async () => {
  const { ask, model } = await startProxy([{ text: 'Hi.' }], { provider: 'openrouter', modelId: 'a/b' });
  const choices = {
    model: 'a/b:online',
    Model: 'c/d',
    models: ['c/d'],
    route: 'fallback',
    fallbacks: ['c/d'],
  };

  await ask({ ...WORK, ...choices }, undefined, { headers: { 'openai-project': 'other' } });

  expect(model.requests[0]?.body).toEqual({ ...WORK, model: 'a/b', stream_options: { include_usage: true } });
  expect(model.requests[0]?.headers).not.toHaveProperty('openai-project');
});

test("the model is pinned in Gemini's path, and a refusal has Gemini's shape and is noted", async () => {
  const { ask, model, steps } = await startProxy([{ text: 'Hi.' }], { provider: 'google' });
  const path = '/v1beta/models/other:streamGenerateContent?alt=sse&callback=x';

  await ask({ contents: [] }, path);
  const refused = await ask({ contents: [], tools: [{ google_search: {} }] }, path);

  expect(model.requests.map((request) => request.path)).toEqual([
    '/v1beta/models/any:streamGenerateContent?alt=sse',
  ]);
  expect(JSON.parse(refused.text)).toMatchObject({ error: { code: 400, status: 'INVALID_ARGUMENT' } });
  expect(steps().at(-1)?.message).toContain('The tool "google_search" is not allowed');
});

test('other routes, formats, keys and bodies never reach the provider', async () => {
  const { ask, model } = await startProxy([]);
  const bomb = { body: gzipSync(Buffer.alloc(33 * 1024 * 1024)), headers: { 'content-encoding': 'gzip' } };

  const answers = [
    await ask(WORK, '/v1/files'),
    await ask(WORK, '/v1/chat/completions/..%2f..%2fbatches'),
    await ask(WORK, '/v1/messages'),
    await ask(WORK, undefined, { headers: { authorization: 'Bearer guess' } }),
    await ask(WORK, undefined, { body: '{"messages":' }),
    await ask(WORK, undefined, { body: `{"messages":${'['.repeat(5000)}${']'.repeat(5000)}}` }),
    await ask(WORK, undefined, bomb),
    await ask(WORK, undefined, { body: Buffer.alloc(33 * 1024 * 1024) }),
    await ask(WORK, '/v1/models', { method: 'GET', body: null }),
  ];

  expect(answers.map(({ status }) => status)).toEqual([404, 404, 404, 401, 400, 400, 413, 413, 200]);
  expect(model.requests).toEqual([]);
});

test('a compressed body is read, an echoed key is blanked, and a redirect is not followed', async () => {
  const { ask, model, job } = await startProxy([
    { status: 400, message: `Bad request for ${KEYS.COMPATIBLE_API_KEY}` },
    { status: 307, headers: { location: '/v1/chat/completions' } },
  ]);

  const echo = await ask(WORK, undefined, {
    body: gzipSync(JSON.stringify(WORK)),
    headers: { 'content-encoding': 'gzip' },
  });
  const redirect = await ask(WORK);

  expect(echo.text).toContain('Bad request for [redacted]');
  expect(JSON.stringify(job.transcript)).not.toContain(KEYS.COMPATIBLE_API_KEY);
  expect(redirect.status).toBe(502);
  expect(model.requests).toHaveLength(2);
});

test('a path that is not served is noted once, and asking for it again and again ends nothing', async () => {
  const { ask, ended, steps } = await startProxy([]);

  for (let probe = 0; probe < 201; probe++) await ask({}, '/api/show');

  expect(ended.aborted).toBe(false);
  expect(steps().filter(({ message }) => String(message).includes('/api/show'))).toHaveLength(1);
});
