import { Hono } from 'hono';
import { z } from 'zod';
import { readBody } from '../../platform/body.ts';
import { authorise } from '../roles/permissions.ts';
import { createFeed, deleteFeed, FEED_SCOPES, feedByToken, feedText, feedUrl } from './feeds.ts';
import { monthNamed } from './months.ts';
import { calendarPage } from './page.ts';
import { stintsOf } from './stints.ts';
import { workloads } from './workload.ts';

const newFeed = z.object({ scope: z.enum(FEED_SCOPES).default('mine') });

export const calendarRoutes = new Hono();

calendarRoutes.get('/api/teams/:slug/calendar', (context) => {
  const { team } = authorise(context, 'view');
  const stints = stintsOf(team.id, monthNamed(context.req.query('month')));
  return context.json({ stints, workloads: workloads(stints) });
});

calendarRoutes.put('/api/teams/:slug/calendar/feed', async (context) => {
  const { team, user } = authorise(context, 'view');
  const { scope } = await readBody(context, newFeed);
  return context.json({ url: feedUrl(createFeed(team.id, user.id, scope)) });
});

calendarRoutes.delete('/api/teams/:slug/calendar/feed', (context) => {
  const { team, user } = authorise(context, 'view');
  deleteFeed(team.id, user.id);
  return context.json({});
});

calendarRoutes.get('/api/calendars/:token/on-call.ics', (context) => {
  const text = feedText(feedByToken(context.req.param('token')));
  return context.body(text, 200, { 'content-type': 'text/calendar; charset=utf-8' });
});

calendarRoutes.get('/teams/:slug/calendar', (context) => {
  const visitor = authorise(context, 'view');
  return context.html(calendarPage(visitor, monthNamed(context.req.query('month'))));
});
