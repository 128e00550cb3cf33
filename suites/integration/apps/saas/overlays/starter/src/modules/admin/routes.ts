import { Hono } from 'hono';
import { z } from 'zod';
import { runJobs } from '../../jobs.ts';
import { readBody } from '../../platform/body.ts';
import { displayFen } from '../../platform/money.ts';
import { requireStaff } from '../accounts/logins.ts';
import { audit } from '../audit/log.ts';
import { changeCredit, creditOf } from '../credit/credit.ts';
import { invoiceByNumber } from '../invoices/invoices.ts';
import { recordTransfer } from '../invoices/transfers.ts';
import { handOver } from '../roles/changes.ts';
import { teamBySlug } from '../teams/teams.ts';
import { consolePage } from './page.ts';
import { monthlyRevenue } from './revenue.ts';

const transfer = z.object({ reference: z.string().trim().min(1).max(80) });
const credit = z.object({ amountFen: z.int().positive().max(10_000_000), reason: z.string().trim().min(1) });

export const adminRoutes = new Hono();

adminRoutes.post('/api/admin/invoices/:number/transfer', async (context) => {
  const staff = requireStaff(context);
  const number = context.req.param('number');
  recordTransfer(number, staff.id, (await readBody(context, transfer)).reference);
  return context.json({ invoice: invoiceByNumber(number) });
});

adminRoutes.post('/api/admin/teams/:slug/credit', async (context) => {
  const staff = requireStaff(context);
  const team = teamBySlug(context.req.param('slug'));
  const { amountFen, reason } = await readBody(context, credit);
  changeCredit(team.id, amountFen, reason);
  audit(team.id, staff.id, 'credit.granted', `${displayFen(amountFen)}: ${reason}`);
  return context.json({ creditFen: creditOf(team.id) });
});

// For a team whose owner has left the company without handing it over.
adminRoutes.put('/api/admin/teams/:slug/owner/:userId', (context) => {
  const staff = requireStaff(context);
  handOver(teamBySlug(context.req.param('slug')).id, staff.id, Number(context.req.param('userId')));
  return context.json({});
});

adminRoutes.get('/api/admin/revenue', (context) => {
  requireStaff(context);
  return context.json({ revenue: monthlyRevenue() });
});

adminRoutes.post('/api/admin/jobs', async (context) => {
  requireStaff(context);
  await runJobs();
  return context.json({});
});

adminRoutes.get('/admin', (context) => {
  requireStaff(context);
  return context.html(consolePage());
});
