import { type Context, Hono } from 'hono';
import { z } from 'zod';
import { readBody } from '../../platform/body.ts';
import { authorise, type Visitor } from '../roles/permissions.ts';
import { rotaByAlertKey } from '../rotas/rotas.ts';
import {
  acknowledge,
  getIncident,
  type Incident,
  openIncident,
  recentIncidents,
  resolve,
} from './incidents.ts';
import { addNote, notesOf } from './notes.ts';
import { incidentListPage, incidentPage } from './pages.ts';

const alert = z.object({
  title: z.string().trim().min(1).max(200),
  urgency: z.enum(['high', 'low']).default('high'),
});
const newNote = z.object({ text: z.string().trim().min(1).max(2000) });

export const incidentRoutes = new Hono();

function requested(context: Context): Visitor & { incident: Incident } {
  const visitor = authorise(context, 'respond');
  return { ...visitor, incident: getIncident(visitor.team.id, Number(context.req.param('id'))) };
}

incidentRoutes.post('/api/alerts/:key', async (context) => {
  const incident = openIncident(rotaByAlertKey(context.req.param('key')), await readBody(context, alert));
  return context.json({ incidentId: incident.id }, 202);
});

incidentRoutes.get('/api/teams/:slug/incidents', (context) => {
  return context.json({ incidents: recentIncidents(authorise(context, 'view').team.id) });
});

incidentRoutes.post('/api/teams/:slug/incidents/:id/acknowledge', (context) => {
  const { incident, user } = requested(context);
  acknowledge(incident, user.id);
  return context.json({});
});

incidentRoutes.post('/api/teams/:slug/incidents/:id/resolve', (context) => {
  const { incident, user } = requested(context);
  resolve(incident, user.id);
  return context.json({});
});

incidentRoutes.post('/api/teams/:slug/incidents/:id/notes', async (context) => {
  const { incident, user } = requested(context);
  addNote(incident.id, user.id, (await readBody(context, newNote)).text);
  return context.json({ notes: notesOf(incident.id) }, 201);
});

incidentRoutes.get('/teams/:slug/incidents', (context) => {
  return context.html(incidentListPage(authorise(context, 'view').team));
});

incidentRoutes.get('/teams/:slug/incidents/:id', (context) => {
  const { team, incident } = requested(context);
  return context.html(incidentPage(team, incident));
});
