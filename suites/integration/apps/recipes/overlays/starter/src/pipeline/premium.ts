import type { RequestHandler } from 'express';
import { isPremium } from '../core/recipe.ts';
import { Problem } from './problems.ts';

export const guardPremium: RequestHandler = (_request, response, next) => {
  const { recipe, editor } = response.locals;
  if (isPremium(recipe) && !editor) {
    throw new Problem(403, 'This is a premium recipe. Write to licences@ladle.example.');
  }
  next();
};
