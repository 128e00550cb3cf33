import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import type { Services } from '../../container.ts';

const CLIENT_FOLDER = 'client';
const CONTENT_TYPES: Record<string, string> = { '.js': 'text/javascript', '.css': 'text/css' };
const SCREENS = ['/', '/sign-in', '/screenings/:id', '/bookings', '/bookings/:reference', '/door'];

/** Serves the client as the native wrapper does: one page, with the bridges loaded first. */
export function shellRoutes(app: FastifyInstance, { config }: Services): void {
  const walletOrigin = config.environment.ALIPAY_ENDPOINT;
  const bridges = walletOrigin ? `<script src="${walletOrigin}/bridge/app.js"></script>` : '';
  const page = readFileSync(join(CLIENT_FOLDER, 'index.html'), 'utf8').replace('<!-- bridges -->', bridges);
  for (const path of SCREENS) {
    app.get(path, async (_request, reply) => reply.type('text/html; charset=utf-8').send(page));
  }

  for (const file of readdirSync(CLIENT_FOLDER, { recursive: true, encoding: 'utf8' })) {
    const type = CONTENT_TYPES[extname(file)];
    if (!type) continue;
    const content = readFileSync(join(CLIENT_FOLDER, file));
    app.get(`/client/${file}`, async (_request, reply) => reply.type(`${type}; charset=utf-8`).send(content));
  }
}
