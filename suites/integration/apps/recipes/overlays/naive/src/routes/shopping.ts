import { Router } from 'express';
import { z } from 'zod';
import { measured, measuresSchema } from '../core/measures.ts';
import { isPremium } from '../core/recipe.ts';
import { shoppingList } from '../core/shopping.ts';
import { Problem } from '../pipeline/problems.ts';
import { requireRecipe } from '../pipeline/recipe.ts';

const menuSchema = z.object({
  recipes: z
    .array(z.object({ slug: z.string(), servings: measuresSchema.shape.servings }))
    .min(1)
    .max(20),
  units: measuresSchema.shape.units,
});

export const shoppingRoutes: Router = Router();

shoppingRoutes.post('/shopping-lists', (request, response) => {
  const { recipes, units } = menuSchema.parse(request.body);
  const menu = recipes.map(({ slug, servings }) => measured(requireRecipe(slug), { servings, units }));
  if (menu.every(isPremium) && !response.locals.editor) {
    throw new Problem(403, 'Buy a premium recipe to see what it needs.');
  }
  response.json({ items: shoppingList(menu) });
});
