import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type Fault, practiceWith, Refusal, type ServiceRoutes, startService } from '../../src/index.js';

async function serve(routes: ServiceRoutes) {
  const faults: Fault[] = [];
  const service = await startService(
    { seed: 0, onClose: (release) => onTestFinished(release), reportFault: (fault) => faults.push(fault) },
    routes,
  );
  return { service, faults };
}

async function counter() {
  const done: string[] = [];
  const { service, faults } = await serve({
    'POST /jobs/:name': ({ param, body }) => {
      if (body.integer('size') < 1) throw new Refusal(422, 'Too small.');
      done.push(param('name'));
      return { status: 201, json: { name: param('name') } };
    },
  });
  const post = (name: string, body = '{"size":1}') =>
    fetch(`${service.url}/jobs/${name}`, { method: 'POST', body });
  const statusOf = (name: string, body?: string) =>
    post(name, body).then(
      ({ status }) => status,
      () => 'dropped',
    );
  return { service, faults, done, post, statusOf };
}

test('a route gets its decoded parts and its fields, and the journal has every request', async () => {
  const { service, post } = await counter();
  expect(await (await post('a%20b?tag=x')).json()).toEqual({ name: 'a b' });
  await fetch(`${service.url}/elsewhere`);

  expect(service.requests().map(({ route, status }) => [route, status])).toEqual([
    ['POST /jobs/:name', 201],
    [undefined, 404],
  ]);
  expect(service.requests({ mentioning: 'a b' })[0]?.query.get('tag')).toBe('x');
  expect(service.requests({ where: ({ body }) => body.integer('size') === 1 })).toHaveLength(1);
});

test.each([
  ['JSON as Python and PHP write it', 'a', '{"name":"Zo\\u00eb\\/1 (b)"}'],
  ['a form', 'a', 'name=Zo%C3%AB%2F1+%28b%29'],
  ['a path', 'Zo%c3%ab%2f1%20%28b%29', '{}'],
])('a text is mentioned however it is escaped: %s', async (_case, name, body) => {
  const { service, statusOf } = await counter();
  service.disrupt({ mentioning: 'Zoë/1 (b)', effect: 'refuse' });
  expect(await statusOf(name, body)).toBe(503);
  expect(await statusOf('other', '{"size":1,"name":"100% \\\\u00"}')).toBe(201);
});

test.each([
  ['no body', 'a', '', 400],
  ['broken JSON', 'a', '{"size":', 400],
  ['null', 'a', 'null', 400],
  ['a string for a number', 'a', '{"size":"1"}', 400],
  ['a number past every limit', 'a', '{"size":1e999}', 400],
  ['a deep list', 'a', `{"size":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 400],
  ['a bad escape', '%E0%A4%A', undefined, 400],
  ['a value that the handler refuses', 'a', '{"size":0}', 422],
  ['a huge body', 'a', ' '.repeat(5_000_000), 413],
  ['a longer path', 'a/b', undefined, 404],
])('%s is refused, and is no fault', async (_case, name, body, status) => {
  const { statusOf, faults, done } = await counter();
  expect([await statusOf(name, body), faults, done]).toEqual([status, [], []]);
});

test('what is not HTTP, or ends early, is no fault', async () => {
  const { service, faults, statusOf } = await counter();
  expect(await text(connect(service.port, '127.0.0.1').end('nonsense\r\n\r\n'))).toMatch(/^HTTP\/1.1 400/);
  const cutShort = connect(service.port, '127.0.0.1').resume();
  await once(cutShort.end('POST /jobs/a HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{'), 'close');
  expect([await statusOf('a'), faults]).toEqual([201, []]);
});

test('a full journal ends the work, so that none is off the record', async () => {
  const { service, statusOf, done } = await counter();
  const body = `{"size":1}${' '.repeat(250_000)}`;
  const statuses = new Set();
  for (let sent = 0; sent < 140; sent++) statuses.add(await statusOf('a', body));
  expect([...statuses]).toEqual([201, 429]);
  expect(service.requests()).toHaveLength(done.length);
});

test.each<[string, ServiceRoutes[string], string]>([
  ['throws', () => JSON.parse('{'), 'JSON'],
  ['returns nothing', () => undefined as never, 'returned no reply'],
  ['reads a part that its route lacks', ({ param }) => ({ text: param('id') }), 'no part named :id'],
  ['gives an impossible status', () => ({ status: 7 }), 'status code'],
])('a handler that %s is a fault', async (_case, handler, cause) => {
  const { service, faults } = await serve({ '*': handler });
  await expect(fetch(service.url)).rejects.toThrow();
  expect(faults).toMatchObject([{ kind: 'grader', message: expect.stringContaining(cause) }]);
});

test('a refusal strikes only its own requests, as often as it was told', async () => {
  const { service, statusOf, done } = await counter();
  const refusal = service.disrupt({ mentioning: 'mine', effect: 'refuse', status: 502, times: 2 });
  const statuses = [];
  for (const name of ['mine', 'theirs', 'mine', 'mine']) statuses.push(await statusOf(name));
  expect([statuses, done, refusal.hits]).toEqual([[502, 201, 502, 201], ['theirs', 'mine'], 2]);
});

test('a lost reply does the work, until it is cleared', async () => {
  const { service, statusOf, done } = await counter();
  const loss = service.disrupt({ route: 'POST /jobs/:name', effect: 'lose-reply' });
  expect([await statusOf('a'), await statusOf('b'), done]).toEqual(['dropped', 'dropped', ['a', 'b']]);
  loss.clear();
  expect(await statusOf('c')).toBe(201);
});

test('a hang does no work, and a delay does it late', async () => {
  const { service, statusOf, done } = await counter();
  const hang = service.disrupt({ mentioning: 'hung', effect: 'hang' });
  const delay = service.disrupt({ mentioning: 'late', effect: 'delay', ms: 20 });
  const hung = statusOf('hung');
  await vi.waitFor(() => expect(hang.hits).toBe(1));
  expect([await statusOf('late'), delay.hits]).toEqual([201, 1]);
  hang.clear();
  expect([await hung, done]).toEqual(['dropped', ['late']]);
});

test('a misspelt route or effect is refused, since it would strike nothing', async () => {
  const { service } = await counter();
  expect(() => service.requests({ route: 'POST /job' })).toThrow('It has: POST /jobs/:name');
  expect(() => service.disrupt({ effect: 'drop' as never })).toThrow('Choose one of');
  await expect(serve({ '/jobs': () => ({}) })).rejects.toThrow('Write a method and a path');
});

test('practiceWith hands over the settings, keeps a fault and closes the service', async () => {
  const practice = await practiceWith(async (host) => {
    const { port, url } = await startService(host, { 'GET /bug': () => JSON.parse('{') });
    return { reach: [port], env: { SERVICE_URL: url } };
  })();
  const url = `http://127.0.0.1:${practice.ports[0]}`;
  expect(practice.connect(3000)).toEqual({ PORT: '3000', SERVICE_URL: url });
  expect([(await fetch(url)).status, practice.fault?.()]).toEqual([404, undefined]);
  await fetch(`${url}/bug`).catch(() => {});
  expect(practice.fault?.()?.message).toContain('GET /bug');
  await practice.close();
  await expect(fetch(url)).rejects.toThrow();
});
