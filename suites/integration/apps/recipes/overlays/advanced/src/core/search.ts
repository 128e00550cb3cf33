// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { isPremium, type Recipe } from './recipe.ts';

export interface Hit {
  recipe: Recipe;
  /** The first line that holds the query. */
  match: string;
}

function searchableLines(recipe: Recipe): string[] {
  const heading = [recipe.title, recipe.summary, ...recipe.tags];
  if (isPremium(recipe)) return heading;
  return [...heading, ...recipe.steps, ...recipe.ingredients.map(({ name }) => name)];
}

export function search(recipes: readonly Recipe[], query: string): Hit[] {
  const wanted = query.toLowerCase();
  return recipes.flatMap((recipe) => {
    const match = searchableLines(recipe).find((line) => line.toLowerCase().includes(wanted));
    return match === undefined ? [] : [{ recipe, match }];
  });
}
