import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Refusal } from './errors.js';

/** @typedef {Record<string, (body: import('./input.js').Body) => unknown>} Routes */

const PAGES = new Map([
  ['GET /', { file: 'index.html', type: 'text/html' }],
  ['GET /counter.js', { file: 'counter.js', type: 'text/javascript' }],
]);

/** @param {Routes} routes By method and path. What a route returns is its answer, as JSON. */
export function serve(routes) {
  return createServer(async (request, response) => {
    const { status, type, content } = await answer(routes, request).catch(failure);
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(content);
  });
}

/**
 * @param {Routes} routes
 * @param {import('node:http').IncomingMessage} request
 */
async function answer(routes, request) {
  const address = `${request.method} ${request.url?.split('?')[0]}`;
  const page = PAGES.get(address);
  if (page) {
    const content = await readFile(new URL(`../public/${page.file}`, import.meta.url), 'utf8');
    return { status: 200, type: page.type, content };
  }
  const route = routes[address];
  if (!route) return asJson(404, { error: 'There is no such page.' });
  const body = await json(request).catch(() => ({}));
  return asJson(200, await route(Object(body)));
}

/** @param {unknown} error */
function failure(error) {
  if (error instanceof Refusal) return asJson(422, { error: error.message });
  console.error(error);
  return asJson(500, { error: 'That did not go through. Try again.' });
}

/**
 * @param {number} status
 * @param {unknown} value
 */
function asJson(status, value) {
  return { status, type: 'application/json', content: JSON.stringify(value) };
}
