import { Hono } from 'hono';
import { formatMoment } from '../../platform/days.ts';
import { table, teamPage } from '../../platform/layout.ts';
import { authorise } from '../roles/permissions.ts';
import { auditEntries } from './log.ts';

export const auditRoutes = new Hono();

auditRoutes.get('/api/teams/:slug/audit', (context) => {
  const { team } = authorise(context, 'manage');
  return context.json({ entries: auditEntries(team.id, Number(context.req.query('before')) || undefined) });
});

auditRoutes.get('/teams/:slug/audit', (context) => {
  const { team } = authorise(context, 'manage');
  const rows = auditEntries(team.id).map(({ at, actor, action, detail }) => [
    formatMoment(at),
    actor ?? 'Nightbell',
    action,
    detail,
  ]);
  return context.html(teamPage(team, 'audit log', table(['When', 'Who', 'What', 'Detail'], rows)));
});
