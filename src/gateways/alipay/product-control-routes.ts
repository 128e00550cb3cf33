import type { Context, Hono } from 'hono';
import { z } from 'zod';
import { readJson } from '../core/control-server.js';
import { SIGNATURE_MODES } from '../core/faults.js';
import type { PayingAgent } from './a2m/agent.js';
import { AGREEMENT_TOPICS, CHARGE_OUTCOMES } from './agreements/agreement.js';
import type { AgreementControls } from './agreements/controls.js';
import type { HoldControls } from './holds/controls.js';
import { HOLD_TOPICS } from './holds/hold.js';

const changesSchema = z.strictObject({
  fields: z.record(z.string(), z.string().nullable()).optional(),
  afterSigning: z.record(z.string(), z.string()).optional(),
  signature: z.enum(SIGNATURE_MODES).optional(),
});
const holdNoticeSchema = changesSchema.extend({
  topic: z.enum(HOLD_TOPICS).optional(),
  status: z.enum(['INIT', 'SUCCESS', 'CLOSED']).optional(),
});
const agreementNoticeSchema = changesSchema.extend({ topic: z.enum(AGREEMENT_TOPICS).optional() });
const signSchema = z.strictObject({ status: z.enum(['TEMP', 'NORMAL']).optional() });
const challengeSchema = z.strictObject({ paymentNeeded: z.string() });
const termsSchema = z.strictObject({
  amountMinor: z.number(),
  resourceId: z.string(),
  outTradeNo: z.string(),
  sellerId: z.string(),
  serviceId: z.string(),
});
const agentPaySchema = challengeSchema.extend({
  terms: termsSchema.partial().optional(),
  expiry: z.enum(['expired', 'never']).optional(),
  again: z.boolean().optional(),
  encoding: z.enum(['base64', 'base64url']).optional(),
  omitClientSession: z.boolean().optional(),
});

const idOf = (context: Context): string => context.req.param('id') ?? '';

export function addHoldRoutes(app: Hono, holds: HoldControls): void {
  app.get('/holds', (context) => context.json(holds.list()));
  app.get('/holds/:id', (context) => context.json({ hold: holds.get(idOf(context)) ?? null }));
  app.post('/holds/scan', async (context) => {
    const { codeValue } = await readJson(context, z.strictObject({ codeValue: z.string() }));
    return context.json(holds.scan(codeValue));
  });
  app.post('/holds/:id/authorise', (context) => context.json(holds.authorise(idOf(context))));
  app.post('/holds/:id/expire', (context) => context.json({ changed: holds.expire(idOf(context)) }));
  app.post('/holds/:id/notifications', async (context) => {
    return context.json(
      holds.composeNotification(idOf(context), await readJson(context, holdNoticeSchema)),
      201,
    );
  });
}

export function addAgreementRoutes(app: Hono, agreements: AgreementControls): void {
  app.get('/agreements', (context) => context.json(agreements.list()));
  app.get('/agreements/:id', (context) => context.json({ agreement: agreements.get(idOf(context)) ?? null }));
  app.get('/agreements/:id/return-url', (context) => {
    return context.json({ url: agreements.returnUrl(idOf(context)) ?? null });
  });
  app.post('/agreements/:id/sign', async (context) => {
    return context.json(agreements.sign(idOf(context), await readJson(context, signSchema)));
  });
  app.post('/agreements/:id/unsign', (context) => context.json(agreements.unsign(idOf(context))));
  app.post('/agreements/:id/charge-outcome', async (context) => {
    const { outcome } = await readJson(context, z.strictObject({ outcome: z.enum(CHARGE_OUTCOMES) }));
    agreements.setChargeOutcome(idOf(context), outcome);
    return context.json({});
  });
  app.post('/agreements/:id/settle', async (context) => {
    const { result } = await readJson(context, z.strictObject({ result: z.enum(['paid', 'failed']) }));
    return context.json(agreements.settleCharge(idOf(context), result));
  });
  app.post('/agreements/:id/notifications', async (context) => {
    const options = await readJson(context, agreementNoticeSchema);
    return context.json(agreements.composeNotification(idOf(context), options), 201);
  });
  app.post('/app-gateway-url', async (context) => {
    const { url } = await readJson(context, z.strictObject({ url: z.string() }));
    agreements.setAppGatewayUrl(url);
    return context.json({});
  });
}

export function addAgentRoutes(app: Hono, agent: PayingAgent): void {
  app.post('/agent/read', async (context) => {
    const { paymentNeeded } = await readJson(context, challengeSchema);
    return context.json(agent.read(paymentNeeded));
  });
  app.post('/agent/pay', async (context) => {
    const { paymentNeeded, ...options } = await readJson(context, agentPaySchema);
    return context.json(agent.pay(paymentNeeded, options));
  });
  app.get('/agent/payments', (context) => context.json(agent.payments(context.req.query('subject'))));
  app.post('/agent/payments/:id/expire', (context) => {
    agent.expire(idOf(context));
    return context.json({});
  });
}
