import type { RequestListener } from 'node:http';
import { z } from 'zod';
import { controlServer, readJson } from '../core/control-server.js';
import { SIGNATURE_MODES } from '../core/faults.js';
import type { AlipayControls } from './gateway.js';
import { addAgentRoutes, addAgreementRoutes, addHoldRoutes } from './product-control-routes.js';
import { TRADE_STATUSES } from './trade.js';
import { CODE_BEHAVIOURS } from './wallet/codes.js';

const textFields = z.record(z.string(), z.string());
const cashierSchema = z.strictObject({ url: z.string(), form: textFields.optional() });
const paySchema = z.strictObject({ discountMinor: z.number().optional() });
const buyerSchema = z.strictObject({ buyer: z.string().optional() });
const paymentCodeSchema = buyerSchema.extend({ behaviour: z.enum(CODE_BEHAVIOURS).optional() });
const walletSchema = z.union(
  [
    z.strictObject({ orderString: z.string() }),
    buyerSchema.extend({ tradeNo: z.string() }),
    z.strictObject({ qrCode: z.string() }),
  ],
  'Give exactly one of orderString, tradeNo and qrCode, as a string.',
);
const answerSchema = z.strictObject({
  request: walletSchema,
  choice: z.string().optional(),
  resultCode: z.string().optional(),
});
const notificationSchema = z.strictObject({
  status: z.enum(TRADE_STATUSES).optional(),
  fields: z.record(z.string(), z.string().nullable()).optional(),
  afterSigning: textFields.optional(),
  signature: z.enum(SIGNATURE_MODES).optional(),
});

export function controlRoutes(controls: AlipayControls): RequestListener {
  const { buyer } = controls;
  return controlServer(controls, (app) => {
    addHoldRoutes(app, controls.holds);
    addAgreementRoutes(app, controls.agreements);
    addAgentRoutes(app, controls.agent);
    app.get('/env', (context) => context.json(controls.env));
    app.post('/cashier', async (context) => {
      return context.json(buyer.openCashier(await readJson(context, cashierSchema)));
    });
    app.post('/wallet/open', async (context) => {
      return context.json(buyer.openWallet(await readJson(context, walletSchema)));
    });
    app.post('/wallet/answer', async (context) => {
      const { request, ...answer } = await readJson(context, answerSchema);
      return context.json(buyer.answerWallet(request, answer));
    });
    app.post('/wallet/payment-codes', async (context) => {
      return context.json({ code: buyer.paymentCode(await readJson(context, paymentCodeSchema)) }, 201);
    });
    app.post('/wallet/auth-codes', async (context) => {
      const { buyer: name } = await readJson(context, buyerSchema);
      return context.json({ code: buyer.authCode(name) }, 201);
    });
    app.get('/wallet/identity', (context) => context.json(buyer.identity(context.req.query('buyer'))));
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
