import { fileURLToPath } from 'node:url';
import express, { type Express } from 'express';
import { cacheResponses } from './pipeline/cache.ts';
import { identifyEditor } from './pipeline/editor.ts';
import { answerProblem, notFound } from './pipeline/problems.ts';
import { deskRoutes } from './routes/desk.ts';
import { recipeRoutes } from './routes/recipes.ts';
import { searchRoutes } from './routes/search.ts';
import { shoppingRoutes } from './routes/shopping.ts';
import { siteRoutes } from './routes/site.ts';
import { seedIfEmpty } from './store/seed.ts';

export function createApp(): Express {
  seedIfEmpty();
  const app = express();
  app.disable('x-powered-by');
  app.get('/health', (_request, response) => {
    response.json({ ok: true });
  });
  app.use('/assets', express.static(fileURLToPath(new URL('../public', import.meta.url))));
  app.use(express.json(), express.urlencoded(), identifyEditor);
  app.use('/v1', cacheResponses, recipeRoutes, searchRoutes, shoppingRoutes);
  app.use('/desk', deskRoutes);
  app.use(siteRoutes);
  app.use(notFound, answerProblem);
  return app;
}
