import express, { type Express } from 'express';
import { controllers } from './controllers/index.ts';
import { screenController } from './controllers/screen.ts';
import { migrate } from './db/migrate.ts';
import { seed } from './db/seed.ts';
import { audit } from './middleware/audit.ts';
import { answerProblems } from './middleware/problems.ts';

export function createApp(): Express {
  migrate();
  seed();

  const app = express();
  app.get('/health', (_request, response) => {
    response.json({ ok: true });
  });
  app.use('/api', express.json(), audit, ...controllers);
  app.use(screenController);
  app.use(answerProblems);
  return app;
}
