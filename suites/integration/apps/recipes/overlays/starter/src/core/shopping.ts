import { tidy } from './measures.ts';
import type { Ingredient, Recipe } from './recipe.ts';

/** One line for each ingredient and unit, in alphabetical order. */
export function shoppingList(recipes: readonly Recipe[]): Ingredient[] {
  const lines = new Map<string, Ingredient>();
  for (const ingredient of recipes.flatMap(({ ingredients }) => ingredients)) {
    const key = `${ingredient.name.toLowerCase()}|${ingredient.unit}`;
    const quantity = tidy((lines.get(key)?.quantity ?? 0) + ingredient.quantity);
    lines.set(key, { ...ingredient, quantity });
  }
  return [...lines.values()].sort((left, right) => left.name.localeCompare(right.name));
}
