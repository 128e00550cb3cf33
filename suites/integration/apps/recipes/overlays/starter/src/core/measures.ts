import { z } from 'zod';
import type { Ingredient, Recipe } from './recipe.ts';

const GRAMS_PER_OUNCE = 28.35;
const ML_PER_CUP = 240;
const ML_PER_TABLESPOON = 15;

export const measuresSchema = z.object({
  servings: z.coerce.number().int().min(1).max(100).optional(),
  units: z.enum(['metric', 'us']).default('metric'),
});

export type Measures = z.infer<typeof measuresSchema>;

export function tidy(quantity: number): number {
  return Math.round(quantity * 100) / 100;
}

function inUsUnits(ingredient: Ingredient): Ingredient {
  const { name, quantity, unit } = ingredient;
  if (unit === 'g') return { name, quantity: quantity / GRAMS_PER_OUNCE, unit: 'oz' };
  if (unit !== 'ml') return ingredient;
  if (quantity < ML_PER_CUP / 4) return { name, quantity: quantity / ML_PER_TABLESPOON, unit: 'tbsp' };
  return { name, quantity: quantity / ML_PER_CUP, unit: 'cup' };
}

export function measured(recipe: Recipe, { servings = recipe.servings, units }: Measures): Recipe {
  const ingredients = recipe.ingredients
    .map((item) => ({ ...item, quantity: (item.quantity * servings) / recipe.servings }))
    .map((item) => (units === 'us' ? inUsUnits(item) : item))
    .map((item) => ({ ...item, quantity: tidy(item.quantity) }));
  return { ...recipe, servings, ingredients };
}

export function describeIngredient({ name, quantity, unit }: Ingredient): string {
  return unit === 'piece' ? `${quantity} ${name}` : `${quantity} ${unit} ${name}`;
}
