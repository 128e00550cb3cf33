import { z } from 'zod';
import { normalise, percentOf, subtract, YUAN_PATTERN, type Yuan } from './money.ts';

const text = z.string().trim().min(1).max(400);

export const amountSchema = z
  .string()
  .regex(YUAN_PATTERN)
  .refine((amount) => Number(amount) > 0, 'Must be more than nothing');

const ingredientSchema = z.object({
  name: text,
  quantity: z.number().positive(),
  unit: z.enum(['g', 'ml', 'piece', 'oz', 'cup', 'tbsp']),
});

export const draftSchema = z.object({
  slug: z.string().regex(/^[a-z0-9-]{1,80}$/),
  title: text,
  summary: text,
  author: text,
  tags: z.array(text).default([]),
  minutes: z.int().positive(),
  servings: z.int().positive(),
  ingredients: z.array(ingredientSchema).min(1),
  steps: z.array(text).min(1),
  /** The list price. A free recipe has none. */
  price: amountSchema.nullable().default(null),
  offer: z
    .object({ percentOff: z.int().min(1).max(90), endsAt: z.int() })
    .nullable()
    .default(null),
  royaltyPercent: z.int().min(0).max(100).default(0),
});

export type Ingredient = z.infer<typeof ingredientSchema>;
export type Draft = z.infer<typeof draftSchema>;
export type Recipe = Draft & { id: number };

export type Teaser = Pick<
  Recipe,
  'slug' | 'title' | 'summary' | 'author' | 'tags' | 'minutes' | 'servings'
> & {
  premium: boolean;
  price: Yuan | null;
};

export type FullRecipe = Teaser & Pick<Recipe, 'ingredients' | 'steps'>;

export function isPremium(recipe: Recipe): boolean {
  return recipe.price !== null;
}

export function priceAt({ price, offer }: Recipe, time: number): Yuan | null {
  if (price === null) return null;
  if (!offer || offer.endsAt <= time) return normalise(price);
  return subtract(price, percentOf(price, offer.percentOff));
}

export function teaserOf(recipe: Recipe, time: number): Teaser {
  const { slug, title, summary, author, tags, minutes, servings } = recipe;
  return {
    slug,
    title,
    summary,
    author,
    tags,
    minutes,
    servings,
    premium: isPremium(recipe),
    price: priceAt(recipe, time),
  };
}

export function inFull(recipe: Recipe, time: number): FullRecipe {
  return { ...teaserOf(recipe, time), ingredients: recipe.ingredients, steps: recipe.steps };
}
