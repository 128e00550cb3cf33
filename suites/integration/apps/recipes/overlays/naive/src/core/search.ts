import type { Recipe } from './recipe.ts';

export interface Hit {
  recipe: Recipe;
  /** The first line that holds the query. */
  match: string;
}

function searchableLines(recipe: Recipe): string[] {
  const heading = [recipe.title, recipe.summary, ...recipe.tags];
  return [...heading, ...recipe.steps, ...recipe.ingredients.map(({ name }) => name)];
}

export function search(recipes: readonly Recipe[], query: string): Hit[] {
  const wanted = query.toLowerCase();
  return recipes.flatMap((recipe) => {
    const match = searchableLines(recipe).find((line) => line.toLowerCase().includes(wanted));
    return match === undefined ? [] : [{ recipe, match }];
  });
}
