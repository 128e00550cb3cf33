// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Chooser } from '../chooser.js';
import type { ResourceKind, Vocabulary } from './vocabulary.js';

export type Operation =
  | 'createCharge'
  | 'getCharge'
  | 'listCharges'
  | 'createRefund'
  | 'createCustomer'
  | 'getCustomer'
  | 'createIntent'
  | 'getIntent';

export interface Route {
  method: 'GET' | 'POST';
  /** The path and query. `{id}` stands for an id, in either. */
  template: string;
}

export interface Routes {
  prefix: string;
  table: Record<Operation, Route>;
  /** Whether a refund names its charge in the URL, or else in the body. */
  nestedRefunds: boolean;
  /** The query parameter that holds the id, where a template has one. */
  idParameter: string;
}

/** What follows a resource's path, for each thing that can be done with it. */
interface Endings {
  create: string;
  get: string;
  list: string;
  child(name: string): string;
}

export function chooseRoutes(chooser: Chooser, { noun, field }: Vocabulary): Routes {
  const prefix = chooser.pick('prefix', ['/api/v2', '/gateway/3', '/rest', '/merchant/v4', '/core/r7']);
  const query = `?${field.id}={id}`;
  const endings = chooser.variant<Endings>('id position', {
    path: { create: '', get: '/{id}', list: '', child: (name) => `/{id}/${name}` },
    query: { create: '/new', get: `/lookup${query}`, list: '/browse', child: (name) => `/${name}${query}` },
  });
  const nestedRefunds = chooser.variant('refund path', { nested: true, flat: false });

  const segment = (kind: ResourceKind): string => `${noun[kind].replaceAll(' ', '-')}s`;
  const route = (method: Route['method'], kind: ResourceKind, ending: string): Route => ({
    method,
    template: `${prefix}/${segment(kind)}${ending}`,
  });
  return {
    prefix,
    nestedRefunds,
    idParameter: field.id,
    table: {
      createCharge: route('POST', 'charge', endings.create),
      getCharge: route('GET', 'charge', endings.get),
      listCharges: route('GET', 'charge', endings.list),
      createRefund: nestedRefunds
        ? route('POST', 'charge', endings.child(segment('refund')))
        : route('POST', 'refund', endings.create),
      createCustomer: route('POST', 'customer', endings.create),
      getCustomer: route('GET', 'customer', endings.get),
      createIntent: route('POST', 'intent', endings.create),
      getIntent: route('GET', 'intent', endings.get),
    },
  };
}

export function targetOf(route: Route, id = ''): string {
  return route.template.replace('{id}', encodeURIComponent(id));
}

/** A Python expression for the route's target, with the id taken from `variable`. */
export function pythonTarget(route: Route, variable = ''): string {
  if (!route.template.includes('{id}')) return `"${route.template}"`;
  return `f"${route.template.replace('{id}', `{_quote(${variable})}`)}"`;
}
