import type { FastifyInstance } from 'fastify';
import { staffOnly } from '../plugins/sessions.ts';
import * as schemas from '../schemas.ts';

export async function backOfficeRoutes(app: FastifyInstance): Promise<void> {
  const { billing, housekeeping, reports, workshop } = app.services;
  app.addHook('onRequest', staffOnly);

  app.get('/desk/workshop', async () => ({ planned: workshop.planned(), overdue: workshop.overdue() }));

  app.post('/desk/workshop', async (request, reply) => {
    const { plate, work, ...period } = schemas.workshopVisit.parse(request.body);
    return reply.code(201).send(workshop.plan(plate, work, period));
  });

  app.post('/desk/workshop/:id/completion', async (request) => {
    const { cost, wasService } = schemas.finishedWork.parse(request.body);
    return workshop.finish(schemas.idParameter.parse(request.params).id, cost, wasService);
  });

  app.get('/desk/invoices', async () => billing.unpaidInvoices());

  app.post('/desk/invoices/:id/payment', async (request) => {
    billing.markInvoicePaid(schemas.idParameter.parse(request.params).id);
    return billing.unpaidInvoices();
  });

  app.get('/desk/reports/vehicles', async () => reports.vehicles());

  app.get('/desk/reports/deposits', async () => reports.deposits());

  app.get('/desk/reports/overdue', async () => reports.overdueHires());

  app.post('/desk/housekeeping', async () => ({ failed: await housekeeping.run() }));
}
