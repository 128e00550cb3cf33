import { describeIngredient } from '../core/measures.ts';
import { type Recipe, type Teaser, teaserOf } from '../core/recipe.ts';
import { escaped, frame } from './frame.ts';
import { lockedPanel } from './locked.ts';
import { structuredData } from './structured-data.ts';

function tile({ slug, title, summary, minutes, price }: Teaser): string {
  return `<a class="tile" href="/cook/${slug}">
    <h2>${escaped(title)}</h2>
    <p>${escaped(summary)}</p>
    <p class="byline">${minutes} minutes · ${price ? `<strong>Premium ¥${price}</strong>` : 'Free'}</p>
  </a>`;
}

export function indexPage(teasers: readonly Teaser[], query: string): string {
  return frame(
    'Recipes',
    `<h1>Recipes that work</h1>
    <form><input name="q" aria-label="Search" value="${escaped(query)}"><button>Search</button></form>
    <div class="tiles">${teasers.map(tile).join('') || '<p>Nothing matches.</p>'}</div>`,
  );
}

function method({ servings, ingredients, steps }: Recipe): string {
  const items = (lines: string[]): string => lines.map((line) => `<li>${escaped(line)}</li>`).join('');
  return `<form>
      <label>Servings <input name="servings" type="number" min="1" max="100" value="${servings}"></label>
      <button name="units" value="metric">Metric</button><button name="units" value="us">US measures</button>
    </form>
    <h2>Ingredients</h2><ul>${items(ingredients.map(describeIngredient))}</ul>
    <h2>Method</h2><ol>${items(steps)}</ol>`;
}

export function recipePage(recipe: Recipe, isLocked: boolean, time: number): string {
  const body = `<h1>${escaped(recipe.title)}</h1>
    <p class="byline">By ${escaped(recipe.author)} · ${recipe.minutes} minutes</p>
    <p>${escaped(recipe.summary)}</p>
    ${isLocked ? lockedPanel(teaserOf(recipe, time)) : method(recipe)}`;
  return frame(recipe.title, body, structuredData(recipe));
}
