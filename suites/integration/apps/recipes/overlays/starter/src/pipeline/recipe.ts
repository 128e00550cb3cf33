import type { RequestHandler } from 'express';
import { measuresSchema } from '../core/measures.ts';
import type { Recipe } from '../core/recipe.ts';
import { recipeBySlug } from '../store/recipes.ts';
import { Problem } from './problems.ts';

export function requireRecipe(slug: string): Recipe {
  const recipe = recipeBySlug(slug);
  if (!recipe) throw new Problem(404, `There is no recipe "${slug}".`);
  return recipe;
}

export const loadRecipe: RequestHandler = (request, response, next) => {
  response.locals.recipe = requireRecipe(String(request.params.slug));
  next();
};

export const readMeasures: RequestHandler = (request, response, next) => {
  response.locals.measures = measuresSchema.parse(request.query);
  next();
};
