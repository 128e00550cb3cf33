import { describeIngredient } from './measures.ts';
import type { Recipe } from './recipe.ts';

export function cardOf(recipe: Recipe): string {
  return [
    recipe.title,
    `By ${recipe.author}. Serves ${recipe.servings}, in ${recipe.minutes} minutes.`,
    '',
    ...recipe.ingredients.map((ingredient) => `- ${describeIngredient(ingredient)}`),
    '',
    ...recipe.steps.map((step, index) => `${index + 1}. ${step}`),
    '',
  ].join('\n');
}
