import type { RequestListener } from 'node:http';
import { z } from 'zod';
import { controlServer, readJson } from '../core/control-server.js';
import type { StripeControls } from './gateway.js';

const answerSchema = z.strictObject({ answer: z.enum(['pass', 'fail']).optional() });

export function controlRoutes(controls: StripeControls): RequestListener {
  return controlServer(controls, (app) => {
    app.get('/env', (context) => context.json(controls.env));
    app.post('/intents/:id/authenticate', async (context) => {
      const { answer } = await readJson(context, answerSchema);
      return context.json(controls.buyer.authenticate(context.req.param('id'), answer));
    });
  });
}
