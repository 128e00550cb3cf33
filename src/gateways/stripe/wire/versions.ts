import type { Account } from '../state/account.js';
import { ApiError, invalidRequest } from './errors.js';
import type { Form } from './form.js';
import type { Endpoint } from './router.js';
import { type Field, group, listOf, type Shape, text } from './schema.js';
import { type RequestChange, VERSION_CHANGES, type VersionChange } from './version-changes.js';

type Fields = Record<string, unknown>;

const EXPAND = listOf(text(200), 50);
const DATE_LENGTH = 'YYYY-MM-DD'.length;

/** By operation and the number of changes undone. */
const schemas = new Map<string, Field<Fields>>();

/** Reads a request by the rules of its own version, and gives the current version's parameters. */
export function readParameters(endpoint: Endpoint, version: string, form: Form): Fields {
  const { operation } = endpoint;
  refuseRemovedParameters(operation, version, form);
  const changes = requestChangesAfter(version, operation);
  const params = schemaFor(endpoint, changes).read(form, '');
  return changes.reduceRight((earlier, change) => change.upgrade(earlier), params);
}

/** Gives every object in `body` the shape that it had in `version`. */
export function downgrade(body: object, version: string, account: Account): object {
  return changesAfter(version).reduce((later, change) => undo(change, later, account) as object, body);
}

/** Makes an error point at the parameter that the caller really sent. */
export function downgradeError(error: ApiError, operation: string, version: string): ApiError {
  let { param } = error.details;
  for (const { earlierNames = {} } of requestChangesAfter(version, operation)) {
    if (param !== undefined && Object.hasOwn(earlierNames, param)) param = earlierNames[param];
  }
  return param === error.details.param ? error : new ApiError(error.status, { ...error.details, param });
}

function predates(version: string, change: VersionChange): boolean {
  return version.slice(0, DATE_LENGTH) < change.since.slice(0, DATE_LENGTH);
}

function changesAfter(version: string): VersionChange[] {
  return VERSION_CHANGES.filter((change) => predates(version, change));
}

function requestChangesAfter(version: string, operation: string): RequestChange[] {
  return changesAfter(version).flatMap((change) => change.requests[operation] ?? []);
}

function refuseRemovedParameters(operation: string, version: string, form: Form): void {
  for (const change of VERSION_CHANGES) {
    const request = change.requests[operation];
    if (!request || predates(version, change)) continue;
    const param = Object.keys(request.removed ?? {}).find((name) => form.has(name));
    if (param === undefined) continue;
    const message = `${param} was removed in API version ${change.since}. ${request.advice}`;
    throw invalidRequest(message, { code: 'parameter_unknown', param });
  }
}

function schemaFor({ operation, route }: Endpoint, changes: readonly RequestChange[]): Field<Fields> {
  const key = `${operation} ${changes.length}`;
  const known = schemas.get(key);
  if (known) return known;
  const shape: Shape = { ...route.parameters, expand: EXPAND };
  if (route.publishable === 'with-client-secret') shape.client_secret = text();
  for (const { added = [], removed, redefined } of changes) {
    for (const name of added) delete shape[name];
    Object.assign(shape, removed, redefined);
  }
  const schema = group(shape);
  schemas.set(key, schema);
  return schema;
}

function undo(change: VersionChange, value: unknown, account: Account): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => undo(change, item, account));
  const fields: Fields = { ...value };
  // An event keeps the version that it was made in, whoever reads it.
  if (fields.object === 'event') return value;
  for (const name of Object.keys(fields)) {
    // Metadata is the caller's, and may well have a key named "object".
    if (name !== 'metadata') fields[name] = undo(change, fields[name], account);
  }
  return change.downgrades[String(fields.object)]?.(fields, account) ?? fields;
}
