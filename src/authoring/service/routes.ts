import { Refusal, type ServiceReply, type ServiceRequest } from './messages.js';

export type ServiceHandler = (request: ServiceRequest) => ServiceReply | Promise<ServiceReply>;

/** Handlers by route, such as `GET /things/:id`. The first that fits wins, and `*` fits every request. */
export type ServiceRoutes = Readonly<Record<string, ServiceHandler>>;

export interface RouteMatch {
  route: string;
  handler: ServiceHandler;
  param(name: string): string;
}

const ANY_ROUTE = '*';

export function assertWellFormed(routes: ServiceRoutes): void {
  for (const route of Object.keys(routes)) {
    if (route === ANY_ROUTE || /^[A-Z]+ \/[^\s?]*$/.test(route)) continue;
    throw new Error(`"${route}" is not a route. Write a method and a path, as in "GET /things/:id".`);
  }
}

export function findRoute(routes: ServiceRoutes, method: string, path: string): RouteMatch | undefined {
  for (const [route, handler] of Object.entries(routes)) {
    const params = route === ANY_ROUTE ? new Map<string, string>() : paramsOf(route, `${method} ${path}`);
    if (params) return { route, handler, param: (name) => decodedParam(route, params, name) };
  }
  return undefined;
}

function paramsOf(route: string, requested: string): Map<string, string> | undefined {
  const expected = route.split('/');
  const actual = requested.split('/');
  if (expected.length !== actual.length) return undefined;
  const params = new Map<string, string>();
  for (const [index, part] of expected.entries()) {
    const value = actual[index];
    if (part.startsWith(':') && value) params.set(part.slice(1), value);
    else if (part !== value) return undefined;
  }
  return params;
}

function decodedParam(route: string, params: ReadonlyMap<string, string>, name: string): string {
  const value = params.get(name);
  if (value === undefined) throw new Error(`The route "${route}" has no part named :${name}.`);
  try {
    return decodeURIComponent(value);
  } catch {
    throw new Refusal(400, `The ${name} in the path is not properly encoded.`);
  }
}
