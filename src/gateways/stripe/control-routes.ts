import type { RequestListener } from 'node:http';
import { z } from 'zod';
import { controlServer, readJson } from '../core/control-server.js';
import type { StripeControls } from './gateway.js';

const answerSchema = z.strictObject({ answer: z.enum(['pass', 'fail']).optional() });
const paySchema = z.strictObject({ method: z.string().optional() });
const fundsSchema = z.strictObject({ hasFunds: z.boolean() });
const settleSchema = z.strictObject({ outcome: z.enum(['succeeds', 'fails']) });
const decideSchema = z.strictObject({ outcome: z.enum(['won', 'lost']) });

export function controlRoutes(controls: StripeControls): RequestListener {
  return controlServer(controls, (app) => {
    app.get('/env', (context) => context.json(controls.env));
    app.post('/payments/:id/pay', async (context) => {
      const { method } = await readJson(context, paySchema);
      return context.json(controls.buyer.pay(context.req.param('id'), method));
    });
    app.post('/payments/:id/dispute', (context) =>
      context.json(controls.buyer.dispute(context.req.param('id'))),
    );
    app.post('/customers/:id/funds', async (context) => {
      const { hasFunds } = await readJson(context, fundsSchema);
      return context.json(controls.buyer.setFunds(context.req.param('id'), hasFunds));
    });
    app.post('/intents/:id/settle', async (context) => {
      const { outcome } = await readJson(context, settleSchema);
      return context.json(controls.bank.settle(context.req.param('id'), outcome));
    });
    app.post('/disputes/:id/decide', async (context) => {
      const { outcome } = await readJson(context, decideSchema);
      return context.json(controls.bank.decide(context.req.param('id'), outcome));
    });
    app.post('/intents/:id/authenticate', async (context) => {
      const { answer } = await readJson(context, answerSchema);
      return context.json(controls.buyer.authenticate(context.req.param('id'), answer));
    });
  });
}
