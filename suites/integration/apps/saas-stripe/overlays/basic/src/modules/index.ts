// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Hono } from 'hono';
import { accountRoutes } from './accounts/routes.ts';
import { adminRoutes } from './admin/routes.ts';
import { auditRoutes } from './audit/routes.ts';
import { calendarRoutes } from './calendar/routes.ts';
import { incidentRoutes } from './incidents/routes.ts';
import { invitationRoutes } from './invitations/routes.ts';
import { invoiceRoutes } from './invoices/routes.ts';
import { roleRoutes } from './roles/routes.ts';
import { rotaRoutes } from './rotas/routes.ts';
import { stripeRoutes } from './stripe/routes.ts';
import { subscriptionRoutes } from './subscriptions/routes.ts';
import { teamRoutes } from './teams/routes.ts';

export const routers: readonly Hono[] = [
  accountRoutes,
  teamRoutes,
  roleRoutes,
  invitationRoutes,
  rotaRoutes,
  calendarRoutes,
  incidentRoutes,
  subscriptionRoutes,
  invoiceRoutes,
  stripeRoutes,
  auditRoutes,
  adminRoutes,
];
