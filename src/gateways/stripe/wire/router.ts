import { clip } from '../../../support/text.js';
import { type ObjectName, RESOURCES } from '../resources/table.js';
import { type ApiError, invalidRequest } from './errors.js';
import type { Route } from './route.js';

export interface Endpoint {
  /** Such as `charges.capture`: the name in the journal and in fault rules. */
  operation: string;
  objectName: ObjectName;
  route: Route;
  /** The verb, then the parts of the path. */
  segments: string[];
}

export interface Match {
  endpoint: Endpoint;
  id: string;
  parentId: string;
}

export const ENDPOINTS: readonly Endpoint[] = RESOURCES.flatMap(({ name, object, routes }) =>
  Object.entries(routes).map(([action, route]) => ({
    operation: `${name}.${action}`,
    objectName: object,
    route,
    segments: route.pattern.split('/'),
  })),
);

export function matchEndpoint(verb: string, path: string): Match | undefined {
  const segments = `${verb} ${path}`.split('/');
  const endpoint = ENDPOINTS.find((candidate) => fits(candidate.segments, segments));
  if (!endpoint) return undefined;
  const idAt = (placeholder: string): string => decodeId(segments[endpoint.segments.indexOf(placeholder)]);
  return { endpoint, id: idAt(':id'), parentId: idAt(':parent') };
}

export function unknownRoute(verb: string, path: string): ApiError {
  const request = `${verb} ${clip(path, 200)}`;
  if (path.startsWith('/v1/') && (path.endsWith('/') || path.includes('//'))) {
    return invalidRequest(`${request} has an empty id. To list objects, leave off the last slash.`, {}, 404);
  }
  const names = [...new Set(RESOURCES.map(({ name }) => name))].join(', ');
  return invalidRequest(`${request} is not a route that paygym simulates. It has ${names}.`, {}, 404);
}

function fits(pattern: readonly string[], segments: readonly string[]): boolean {
  if (pattern.length !== segments.length) return false;
  return pattern.every((expected, index) => {
    const segment = segments[index];
    // "search" is a route of Stripe's own, which must not be mistaken for an unknown id.
    return expected.startsWith(':') ? segment !== '' && segment !== 'search' : segment === expected;
  });
}

/** Badly encoded text is left as it is, and so names no object. */
function decodeId(segment = ''): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
