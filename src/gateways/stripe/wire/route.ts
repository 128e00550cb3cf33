import type { ObjectName, ObjectOf } from '../resources/table.js';
import type { Account } from '../state/account.js';
import type { Criteria } from '../state/collection.js';
import type { List } from '../state/objects.js';
import { exclusiveParameters } from './errors.js';
import { mergeMetadata, type metadata, timestamp } from './fields.js';
import { type Field, group, integer, type Params, type Shape, text } from './schema.js';

export type Verb = 'GET' | 'POST' | 'DELETE';

/** A request that has passed authentication and its schema. */
export interface Call<Declared extends Shape = Record<never, never>> {
  account: Account;
  path: string;
  /** The path's `:id` and `:parent`. Empty when it has none. */
  id: string;
  parentId: string;
  params: Params<Declared>;
}

export interface Route {
  /** Such as `POST /v1/charges/:id/capture`. */
  pattern: `${Verb} /${string}`;
  /** Without `expand`, which every route takes. */
  parameters: Shape;
  run(call: Call<Shape>): object;
  isList?: boolean;
  /** Open to a publishable key: freely, or with the `client_secret` of the object in the path. */
  publishable?: 'always' | 'with-client-secret';
  /** Default: the subject of the object in the path. */
  subject?(call: Call<Shape>): string | undefined;
}

const RANGE = group({ gt: timestamp, gte: timestamp, lt: timestamp, lte: timestamp });

/** One second, or a range of them. */
const createdRange: Field<{ from: number; to: number }> = {
  read(value, param) {
    if (typeof value === 'string') {
      const second = timestamp.read(value, param);
      return { from: second, to: second };
    }
    const { gt = -1, gte = 0, lt = Infinity, lte = Number.MAX_SAFE_INTEGER } = RANGE.read(value, param);
    return { from: Math.max(gt + 1, gte), to: Math.min(lt - 1, lte) };
  },
};

const PAGING = {
  limit: integer(1, 100),
  starting_after: text(),
  ending_before: text(),
  created: createdRange,
};

export function route<Declared extends Shape>(
  pattern: Route['pattern'],
  parameters: Declared,
  run: (call: Call<Declared>) => object,
  options: Pick<Route, 'publishable'> & { subject?(call: Call<Declared>): string | undefined } = {},
): Route {
  return { pattern, parameters, run, ...options } as Route;
}

export function retrieveRoute(path: `/${string}`, objectName: ObjectName): Route {
  return route(`GET ${path}`, {}, ({ account, id }) => account.store(objectName).get(id));
}

/** For an update that only copies its parameters onto the object. */
export function updateRoute(
  path: `/${string}`,
  objectName: ObjectName,
  parameters: Shape & { metadata: typeof metadata },
  topic?: string,
): Route {
  return route(`POST ${path}`, parameters, ({ account, id, params }) => {
    const current = account.store(objectName).get(id) as ObjectOf<'customer'>;
    return account.update(
      current,
      { ...params, metadata: mergeMetadata(params.metadata, current.metadata) },
      topic,
    );
  });
}

/** Each filter is the name of one of the resource's indexes, unless `toCriteria` says otherwise. */
export function listRoute<Filters extends Shape>(
  path: `/${string}`,
  objectName: ObjectName,
  filters: Filters,
  toCriteria = (call: Call<Filters>): Criteria => call.params as Criteria,
): Route {
  const run = (call: Call<typeof PAGING>): List<object> => {
    const { limit, starting_after, ending_before, created, ...params } = call.params;
    if (starting_after && ending_before) throw exclusiveParameters('starting_after', 'ending_before');
    return call.account.store(objectName).list(call.path, {
      where: toCriteria({ ...call, params: params as Params<Filters> }),
      limit,
      created,
      startingAfter: starting_after,
      endingBefore: ending_before,
    });
  };
  return { ...route(`GET ${path}`, PAGING, run), parameters: { ...PAGING, ...filters }, isList: true };
}
