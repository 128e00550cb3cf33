import type { RequestListener } from 'node:http';
import { z } from 'zod';
import { controlServer, readJson } from '../core/control-server.js';
import { SIGNATURE_MODES } from '../core/faults.js';
import type { AlipayControls } from './gateway.js';
import { TRADE_STATUSES } from './trade.js';

const textFields = z.record(z.string(), z.string());
const cashierSchema = z.strictObject({ url: z.string(), form: textFields.optional() });
const paySchema = z.strictObject({ discountMinor: z.number().optional() });
const notificationSchema = z.strictObject({
  status: z.enum(TRADE_STATUSES).optional(),
  fields: z.record(z.string(), z.string().nullable()).optional(),
  afterSigning: textFields.optional(),
  signature: z.enum(SIGNATURE_MODES).optional(),
});

export function controlRoutes(controls: AlipayControls): RequestListener {
  const { buyer } = controls;
  return controlServer(controls, (app) => {
    app.get('/env', (context) => context.json(controls.env));
    app.post('/cashier', async (context) => {
      return context.json(buyer.openCashier(await readJson(context, cashierSchema)));
    });
    app.get('/trades/:outTradeNo', (context) => {
      return context.json({ trade: controls.trade(context.req.param('outTradeNo')) ?? null });
    });
    app.get('/trades/:outTradeNo/return-url', (context) => {
      return context.json({ url: buyer.returnUrl(context.req.param('outTradeNo')) ?? null });
    });
    app.post('/trades/:outTradeNo/pay', async (context) => {
      return context.json(buyer.pay(context.req.param('outTradeNo'), await readJson(context, paySchema)));
    });
    app.post('/trades/:outTradeNo/expire', (context) => {
      return context.json({ changed: controls.expireTrade(context.req.param('outTradeNo')) });
    });
    app.post('/trades/:outTradeNo/finish', (context) => {
      return context.json({ changed: controls.finishTrade(context.req.param('outTradeNo')) });
    });
    app.post('/trades/:outTradeNo/notifications', async (context) => {
      const options = await readJson(context, notificationSchema);
      return context.json(controls.composeNotification(context.req.param('outTradeNo'), options), 201);
    });
  });
}
