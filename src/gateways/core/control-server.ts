import type { RequestListener } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { UsageError } from '../../support/errors.js';
import { MAX_JSON_DEPTH, parseJson } from '../../support/json.js';
import { isLoopback, parseWebUrl } from '../../support/web-url.js';
import { DELIVERY_FAULT_KINDS, GATEWAY_ERROR_FORMS, LOST_REPLY_FORMS, SIGNATURE_MODES } from './faults.js';
import type { GatewayControls } from './gateway-core.js';

const MAX_BODY_KIB = 256;

const replyFields = z.record(z.string(), z.unknown());
const faultRuleSchema = z.strictObject({
  operation: z.string().optional(),
  subject: z.string().optional(),
  times: z.number().optional(),
  fault: z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.literal('timeout') }),
    z.strictObject({ kind: z.literal('gateway-error'), as: z.enum(GATEWAY_ERROR_FORMS).optional() }),
    z.strictObject({ kind: z.literal('lost-reply'), as: z.enum(LOST_REPLY_FORMS).optional() }),
    z.strictObject({ kind: z.literal('hold'), at: z.enum(['request', 'reply']) }),
    z.strictObject({ kind: z.literal('business-error'), code: z.string().min(1) }),
    z.strictObject({
      kind: z.literal('forged-reply'),
      fields: replyFields,
      signature: z.enum(SIGNATURE_MODES),
      echo: z.array(z.string()).optional(),
    }),
    z.strictObject({ kind: z.literal('mismatched-reply'), fields: replyFields }),
    z.strictObject({ kind: z.enum(DELIVERY_FAULT_KINDS) }),
  ]),
});
const subjectFilter = z.strictObject({ subject: z.string().optional() });
const journalFilter = subjectFilter.extend({ operation: z.string().optional() });

/** The control API that every simulator has, with the provider's own routes added by `extend`. */
export function controlServer(controls: GatewayControls, extend: (app: Hono) => void): RequestListener {
  const app = new Hono();
  app.use(refuseWebPages);
  addSharedRoutes(app, controls);
  extend(app);

  app.notFound((context) => {
    const routes = app.routes.filter((route) => route.method !== 'ALL');
    const list = routes.map((route) => `${route.method} ${route.path}`).join(', ');
    return context.json({ error: `There is no such route. The control API has: ${list}.` }, 404);
  });
  app.onError((error, context) => {
    if (error instanceof HTTPException) return context.json({ error: error.message }, error.status);
    return context.json({ error: error.message }, error instanceof UsageError ? 400 : 500);
  });
  // The simulator is a guest in other people's processes, so their Request and Response stay untouched.
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}

/** An empty body counts as `{}`. */
export async function readJson<Body>(context: Context, schema: z.ZodType<Body>): Promise<Body> {
  const text = await readText(context.req.raw);
  if (text === '') return validate({}, schema);
  if (!context.req.header('content-type')?.toLowerCase().startsWith('application/json')) {
    throw new HTTPException(415, { message: 'Send JSON, with the header "Content-Type: application/json".' });
  }
  const value = parseJson(text);
  if (value === undefined) {
    throw new UsageError(`The body is not valid JSON, or is nested more than ${MAX_JSON_DEPTH} deep.`);
  }
  return validate(value, schema);
}

/** Not Hono's bodyLimit, which on Node.js works only when the global Request has been replaced. */
async function readText(request: Request): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  const collect = (chunk: Uint8Array): void => {
    bytes += chunk.length;
    if (bytes <= MAX_BODY_KIB * 1024) chunks.push(chunk);
  };
  await request.body?.pipeTo(new WritableStream({ write: collect }));
  if (bytes > MAX_BODY_KIB * 1024) {
    throw new HTTPException(413, {
      message: `The body is over the limit of ${MAX_BODY_KIB} KiB. Send less in one request.`,
    });
  }
  return Buffer.concat(chunks).toString('utf8');
}

function validate<Value>(value: unknown, schema: z.ZodType<Value>): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  throw new UsageError(problems.join('; '));
}

/** A web page can reach loopback too, directly or by pointing its own host name at it. */
const refuseWebPages: MiddlewareHandler = async (context, next) => {
  const { host = '', origin } = context.req.header();
  const hostname = parseWebUrl(`http://${host}`)?.hostname ?? '';
  if (!isLoopback(hostname) || (origin !== undefined && origin !== `http://${host}`)) {
    const message =
      'The control API answers only requests addressed to loopback, and none from other origins.';
    throw new HTTPException(403, { message });
  }
  await next();
};

function addSharedRoutes(app: Hono, { clock, journal, ledger, outbox, faults }: GatewayControls): void {
  app.get('/clock', (context) => context.json({ now: clock.now() }));
  app.post('/clock/advance', async (context) => {
    const { ms } = await readJson(context, z.strictObject({ ms: z.number() }));
    clock.advance(ms);
    return context.json({ now: clock.now() });
  });

  app.get('/journal', (context) =>
    context.json(journal.entries(validate(context.req.query(), journalFilter))),
  );
  app.get('/ledger', (context) => {
    return context.json(ledger.entries(validate(context.req.query(), subjectFilter).subject));
  });

  app.get('/outbox', (context) => {
    return context.json(outbox.messages(validate(context.req.query(), subjectFilter).subject));
  });
  app.post('/outbox/idle', async (context) => {
    await outbox.idle();
    return context.json({});
  });
  app.post('/outbox/:id/deliver', async (context) => {
    return context.json(await outbox.deliver(context.req.param('id')));
  });

  app.get('/faults', (context) => context.json(faults.list()));
  app.post('/faults', async (context) => {
    const { id } = faults.add(await readJson(context, faultRuleSchema));
    return context.json({ id }, 201);
  });
  app.delete('/faults/:id', (context) => context.json({ removed: faults.remove(context.req.param('id')) }));
}
