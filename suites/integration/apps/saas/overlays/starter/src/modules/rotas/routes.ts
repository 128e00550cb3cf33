import { Hono } from 'hono';
import { z } from 'zod';
import { readBody } from '../../platform/body.ts';
import { authorise } from '../roles/permissions.ts';
import { onCallPage } from './page.ts';
import { createRota, deleteRota, getRota, rotasOf } from './rotas.ts';
import { comingShifts, takeCover } from './schedule.ts';

const DAYS_AHEAD = 14;

const newRota = z.object({
  name: z.string().trim().min(1).max(80),
  shiftDays: z.int().min(1).max(14),
  userIds: z.array(z.int()).min(1).max(50),
});
const newCover = z.object({ day: z.iso.date() });

export const rotaRoutes = new Hono();

rotaRoutes.get('/api/teams/:slug/rotas', (context) => {
  const { team } = authorise(context, 'view');
  const rotas = rotasOf(team.id).map((rota) => ({ ...rota, shifts: comingShifts(rota, DAYS_AHEAD) }));
  return context.json({ rotas });
});

rotaRoutes.post('/api/teams/:slug/rotas', async (context) => {
  const { team, user } = authorise(context, 'manage');
  return context.json({ rota: createRota(team.id, user.id, await readBody(context, newRota)) }, 201);
});

rotaRoutes.delete('/api/teams/:slug/rotas/:id', (context) => {
  const { team, user } = authorise(context, 'manage');
  deleteRota(getRota(team.id, Number(context.req.param('id'))), user.id);
  return context.json({});
});

rotaRoutes.post('/api/teams/:slug/rotas/:id/covers', async (context) => {
  const { team, user } = authorise(context, 'respond');
  const rota = getRota(team.id, Number(context.req.param('id')));
  takeCover(rota, user, (await readBody(context, newCover)).day);
  return context.json({ shifts: comingShifts(rota, DAYS_AHEAD) });
});

rotaRoutes.get('/teams/:slug', (context) => context.html(onCallPage(authorise(context, 'view'))));
