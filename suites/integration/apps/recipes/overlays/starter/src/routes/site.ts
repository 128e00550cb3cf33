import { Router } from 'express';
import { measured } from '../core/measures.ts';
import { isPremium, teaserOf } from '../core/recipe.ts';
import { search } from '../core/search.ts';
import { indexPage, recipePage } from '../pages/recipes.ts';
import { loadRecipe, readMeasures } from '../pipeline/recipe.ts';
import { allRecipes } from '../store/recipes.ts';
import { now } from '../time.ts';

export const siteRoutes: Router = Router();

siteRoutes.get('/', (request, response) => {
  const query = typeof request.query.q === 'string' ? request.query.q.trim() : '';
  const time = now();
  const teasers = search(allRecipes(), query).map(({ recipe }) => teaserOf(recipe, time));
  response.send(indexPage(teasers, query));
});

siteRoutes.get('/cook/:slug', loadRecipe, readMeasures, (_request, response) => {
  const { recipe, measures, editor } = response.locals;
  const isLocked = isPremium(recipe) && !editor;
  response.send(recipePage(measured(recipe, measures), isLocked, now()));
});
