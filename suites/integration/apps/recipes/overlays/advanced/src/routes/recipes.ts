// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Router } from 'express';
import { z } from 'zod';
import { cardOf } from '../core/card.ts';
import { measured } from '../core/measures.ts';
import { inFull, teaserOf } from '../core/recipe.ts';
import { guardPremium } from '../pipeline/premium.ts';
import { loadRecipe, readMeasures } from '../pipeline/recipe.ts';
import { allRecipes } from '../store/recipes.ts';
import { now } from '../time.ts';

const filterSchema = z.object({ tag: z.string().optional() });

export const recipeRoutes: Router = Router();

recipeRoutes.get('/recipes', (request, response) => {
  const { tag } = filterSchema.parse(request.query);
  const time = now();
  const recipes = allRecipes().filter(({ tags }) => tag === undefined || tags.includes(tag));
  response.json({ recipes: recipes.map((recipe) => teaserOf(recipe, time)) });
});

recipeRoutes.get('/recipes/:slug', loadRecipe, readMeasures, guardPremium, (_request, response) => {
  const { recipe, measures } = response.locals;
  response.json({ recipe: inFull(measured(recipe, measures), now()) });
});

recipeRoutes.get('/recipes/:slug/card', loadRecipe, readMeasures, guardPremium, (_request, response) => {
  const { recipe, measures } = response.locals;
  response.type('text/plain').send(cardOf(measured(recipe, measures)));
});
