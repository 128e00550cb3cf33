// The API itself, apart from how a request arrives: first `admit`, then `execute`.
import type { Simulation } from './simulation.js';
import { subjectOf } from './state/account.js';
import type { Caller } from './state/accounts.js';
import { ApiError, invalidRequest } from './wire/errors.js';
import { type Expansion, expand, planExpansion } from './wire/expand.js';
import { formTooLarge, parseForm } from './wire/form.js';
import type { Result } from './wire/idempotency.js';
import type { Call } from './wire/route.js';
import { type Endpoint, type Match, matchEndpoint, unknownRoute } from './wire/router.js';
import type { Shape } from './wire/schema.js';
import { CURRENT_VERSION, versionName } from './wire/version-name.js';
import { downgrade, downgradeError, readParameters } from './wire/versions.js';

export interface ApiRequest {
  id: string;
  verb: string;
  path: string;
  /** The query and the body together, still encoded. Undefined when over the size limit. */
  form: string | undefined;
  key: string | undefined;
  idempotencyKey: string | undefined;
  version: string | undefined;
}

/** A request that is authentic and well formed. Nothing has been done about it yet. */
export interface Admission {
  request: ApiRequest;
  endpoint: Endpoint;
  call: Call<Shape>;
  version: string;
  expansions: Expansion[];
  /** Only on a POST. Other requests ignore theirs. */
  idempotencyKey: string | undefined;
}

export interface Outcome extends Result {
  /** The request whose result this repeats. */
  replayOf?: string;
}

const NO_EXPANSIONS: string[] = [];

/** Throws an `ApiError` for a request that is refused. */
export function admit({ accounts }: Simulation, request: ApiRequest): Admission {
  const { verb, path } = request;
  if (request.form === undefined) throw formTooLarge();
  const caller = accounts.authenticate(request.key);
  const match = matchEndpoint(verb, path);
  if (!match) throw unknownRoute(verb, path);
  const { endpoint, id, parentId } = match;
  const version = request.version ? versionName.read(request.version, 'Stripe-Version') : CURRENT_VERSION;

  const form = parseForm(request.form);
  assertPermitted(caller, match, form.get('client_secret'));
  const {
    expand: paths = NO_EXPANSIONS,
    client_secret: _secret,
    ...params
  } = readParameters(endpoint, version, form);
  if (caller.isPublishable && paths !== NO_EXPANSIONS) throw secretKeyRequired('expand');
  const answer = { to: endpoint.objectName, isList: endpoint.route.isList };
  const expansions = (paths as string[]).map((expandPath) => planExpansion(answer, expandPath));

  const { account } = caller;
  const idempotencyKey = verb === 'POST' && request.idempotencyKey ? request.idempotencyKey : undefined;
  if (idempotencyKey) account.idempotencyKeys.assertUsable(idempotencyKey);
  return {
    request,
    endpoint,
    call: { account, path, id, parentId, params },
    version,
    expansions,
    idempotencyKey,
  };
}

export function execute({ core }: Simulation, admission: Admission): Outcome {
  const { request, call, expansions, idempotencyKey } = admission;
  if (!idempotencyKey) return run(admission);
  const keys = call.account.idempotencyKeys;
  const keyed = { requestId: request.id, path: request.path, params: [call.params, ...expansions] };
  try {
    const earlier = keys.recall(idempotencyKey, keyed, core.clock.now());
    if (earlier) return { ...earlier.result, replayOf: earlier.requestId };
  } catch (error) {
    return refusal(error);
  }
  const result = run(admission);
  // A request with a parameter missing or too many never began, so it may be corrected under the same key.
  if (!errorOf(result)?.code?.startsWith('parameter'))
    keys.remember(idempotencyKey, keyed, result, core.clock.now());
  return result;
}

/** What the journal and the fault rules know the call by. */
export function subjectOfCall({ endpoint, call }: Admission): string | undefined {
  if (endpoint.route.subject) return endpoint.route.subject(call);
  const object = call.account.store(endpoint.objectName).find(call.id);
  return object ? subjectOf(object) : call.id || call.parentId || undefined;
}

/** Anything but an `ApiError` is a bug, and is thrown on. */
export function refusal(error: unknown): Result {
  if (!(error instanceof ApiError)) throw error;
  return { status: error.status, body: { error: error.details } };
}

export function errorOf({ status, body }: Result): ApiError['details'] | undefined {
  return status === 200 ? undefined : (body as { error: ApiError['details'] }).error;
}

function run({ request, endpoint, call, version, expansions, idempotencyKey }: Admission): Result {
  const { account } = call;
  try {
    const cause = { id: request.id, idempotency_key: idempotencyKey ?? null };
    const body = account.during(cause, () => endpoint.route.run(call));
    return { status: 200, body: downgrade(expand(account, body, expansions), version, account) };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const { status, body } = refusal(downgradeError(error, endpoint.operation, version));
    return { status, body: downgrade(body, version, account) };
  }
}

function assertPermitted(
  { account, isPublishable }: Caller,
  { endpoint, id }: Match,
  clientSecret: unknown,
): void {
  const { publishable } = endpoint.route;
  if (isPublishable && !publishable) throw secretKeyRequired(endpoint.route.pattern);
  if (publishable !== 'with-client-secret' || (!isPublishable && clientSecret === undefined)) return;
  if (account.store(endpoint.objectName).get(id).client_secret !== clientSecret) {
    throw invalidRequest(`Give the client_secret of ${id}.`, { param: 'client_secret' });
  }
}

function secretKeyRequired(what: string): ApiError {
  return invalidRequest(
    `${what} needs a secret key, not a publishable one.`,
    { code: 'secret_key_required' },
    401,
  );
}
