import { Router } from 'express';
import { z } from 'zod';
import { runChores } from '../chores.ts';
import { amountSchema, draftSchema } from '../core/recipe.ts';
import { statementOf } from '../core/statement.ts';
import { loginPage, statementPage } from '../pages/desk.ts';
import { emptyCache } from '../pipeline/cache.ts';
import { editorsOnly, SESSION_COOKIE, sessionToken } from '../pipeline/editor.ts';
import { Problem } from '../pipeline/problems.ts';
import { loadRecipe, requireRecipe } from '../pipeline/recipe.ts';
import { closeSession, openSession, SESSION_MS } from '../store/editors.ts';
import { addRecipe, recipeBySlug, replaceRecipe } from '../store/recipes.ts';
import { allEarnings, isLogged, logSale } from '../store/sales.ts';

const loginSchema = z.object({ email: z.string(), password: z.string() });
const invoiceSchema = z.object({ slug: z.string(), invoice: z.string().min(1), amount: amountSchema });

function requireUnused(slug: string): void {
  if (recipeBySlug(slug)) throw new Problem(409, `Another recipe is called "${slug}".`);
}

export const deskRoutes: Router = Router();

deskRoutes.get('/', (_request, response) => {
  response.send(response.locals.editor ? statementPage(statementOf(allEarnings())) : loginPage());
});

deskRoutes.post('/login', (request, response) => {
  const { email, password } = loginSchema.parse(request.body);
  const token = openSession(email, password);
  if (!token) throw new Problem(401, 'The email address or the password is wrong.');
  response.cookie(SESSION_COOKIE, token, { httpOnly: true, sameSite: 'strict', maxAge: SESSION_MS });
  if (request.is('json')) response.json({ editor: email });
  else response.redirect(303, '/desk');
});

deskRoutes.use(editorsOnly);

deskRoutes.post('/logout', (request, response) => {
  closeSession(sessionToken(request) ?? '');
  response.clearCookie(SESSION_COOKIE).redirect(303, '/');
});

deskRoutes.post('/recipes', (request, response) => {
  const draft = draftSchema.parse(request.body);
  requireUnused(draft.slug);
  addRecipe(draft);
  emptyCache();
  response.status(201).json({ recipe: requireRecipe(draft.slug) });
});

deskRoutes.patch('/recipes/:slug', loadRecipe, (request, response) => {
  const { recipe } = response.locals;
  const draft = draftSchema.parse({ ...recipe, ...request.body });
  if (draft.slug !== recipe.slug) requireUnused(draft.slug);
  replaceRecipe(recipe.id, draft);
  emptyCache();
  response.json({ recipe: requireRecipe(draft.slug) });
});

deskRoutes.post('/sales', (request, response) => {
  const { slug, invoice, amount } = invoiceSchema.parse(request.body);
  if (isLogged('invoice', invoice)) throw new Problem(409, 'That invoice is already in the log.');
  logSale(requireRecipe(slug), { channel: 'invoice', reference: invoice, amount });
  response.status(201).json({ invoice });
});

deskRoutes.get('/statement', (_request, response) => {
  response.json({ authors: statementOf(allEarnings()) });
});

deskRoutes.post('/chores', async (_request, response) => {
  await runChores();
  response.json({ done: true });
});
