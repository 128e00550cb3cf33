import { describeIngredient } from '../core/measures.ts';
import { isPremium, type Recipe } from '../core/recipe.ts';

/** What search engines read. */
export function structuredData(recipe: Recipe): string {
  const method = {
    recipeIngredient: recipe.ingredients.map(describeIngredient),
    recipeInstructions: recipe.steps,
  };
  const data = {
    '@context': 'https://schema.org',
    '@type': 'Recipe',
    name: recipe.title,
    description: recipe.summary,
    isAccessibleForFree: !isPremium(recipe),
    ...(isPremium(recipe) ? {} : method),
  };
  return `<script type="application/ld+json">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`;
}
