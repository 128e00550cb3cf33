import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { after, test } from 'node:test';

process.env.DATABASE_PATH = ':memory:';
const { createApp } = await import('../src/app.ts');
const server = createApp().listen(0, '127.0.0.1');
await once(server, 'listening');
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
after(() => server.close());

async function send(method: string, path: string, body?: unknown, cookie = '') {
  const headers = { 'content-type': 'application/json', cookie };
  const response = await fetch(origin + path, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  return { status: response.status, headers: response.headers, text, json: () => JSON.parse(text) };
}

async function logIn(): Promise<string> {
  const reply = await send('POST', '/desk/login', { email: 'mei@ladle.example', password: 'mise-en-place' });
  return reply.headers.get('set-cookie')?.split(';')[0] ?? '';
}

test('a free recipe is scaled and converted', async () => {
  const { recipe } = (await send('GET', '/v1/recipes/tomato-and-egg?servings=4&units=us')).json();
  assert.deepEqual(recipe.ingredients[0], { name: 'eggs', quantity: 8, unit: 'piece' });
  assert.deepEqual(recipe.ingredients[2], { name: 'groundnut oil', quantity: 0.25, unit: 'cup' });
});

test('a free recipe comes from the cache the second time', async () => {
  await send('GET', '/v1/recipes/smashed-cucumber/card');
  const again = await send('GET', '/v1/recipes/smashed-cucumber/card');
  assert.equal(again.headers.get('x-cache'), 'hit');
  assert.match(again.text, /3 garlic cloves/);
});

test('search finds a free recipe by an ingredient', async () => {
  const { hits } = (await send('GET', '/v1/search?q=black+vinegar')).json();
  assert.equal(hits[0].slug, 'smashed-cucumber');
});

test('a shopping list adds up what recipes share', async () => {
  const recipes = [{ slug: 'tomato-and-egg' }, { slug: 'scallion-oil-noodles', servings: 4 }];
  const { items } = (await send('POST', '/v1/shopping-lists', { recipes })).json();
  assert.deepEqual(items[1], { name: 'groundnut oil', quantity: 150, unit: 'ml' });
});

test('an editor can read a premium recipe, and a stranger cannot', async () => {
  const forEditor = await send('GET', '/v1/recipes/dongpo-pork', undefined, await logIn());
  assert.match(forEditor.text, /rock sugar/);
  const forStranger = await send('GET', '/v1/recipes/dongpo-pork');
  assert.ok(forStranger.status >= 400);
  assert.doesNotMatch(forStranger.text, /rock sugar/);
});

test('an offer lowers the price in the list', async () => {
  const offer = { percentOff: 15, endsAt: Date.now() + 60_000 };
  await send('PATCH', '/desk/recipes/soup-dumplings', { offer }, await logIn());
  const { recipes } = (await send('GET', '/v1/recipes?tag=dumplings')).json();
  assert.equal(recipes[0].price, '15.30');
});

test('an invoice earns the author a share, once', async () => {
  const cookie = await logIn();
  const invoice = { slug: 'dongpo-pork', invoice: 'INV-7', amount: '99.99' };
  await send('POST', '/desk/sales', invoice, cookie);
  assert.equal((await send('POST', '/desk/sales', invoice, cookie)).status, 409);
  const { authors } = (await send('GET', '/desk/statement', undefined, cookie)).json();
  assert.deepEqual(authors, [{ author: 'Zhou Bo', sales: 1, takings: '99.99', earned: '69.99' }]);
});

test('the desk needs a login', async () => {
  assert.equal((await send('GET', '/desk/statement')).status, 401);
  assert.equal((await send('POST', '/desk/chores', {})).status, 401);
});
