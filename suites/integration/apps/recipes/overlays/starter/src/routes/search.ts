import { Router } from 'express';
import { z } from 'zod';
import { teaserOf } from '../core/recipe.ts';
import { search } from '../core/search.ts';
import { allRecipes } from '../store/recipes.ts';
import { now } from '../time.ts';

const querySchema = z.object({ q: z.string().trim().min(2).max(100) });

export const searchRoutes: Router = Router();

searchRoutes.get('/search', (request, response) => {
  const hits = search(allRecipes(), querySchema.parse(request.query).q);
  const time = now();
  response.json({ hits: hits.map(({ recipe, match }) => ({ ...teaserOf(recipe, time), match })) });
});
