import { readFileSync } from 'node:fs';
import { draftSchema } from '../core/recipe.ts';
import { addEditor } from './editors.ts';
import { addRecipe, allRecipes } from './recipes.ts';
import { atomically } from './sqlite.ts';

export function seedIfEmpty(): void {
  if (allRecipes().length > 0) return;
  const content = readFileSync(new URL('../../content/recipes.json', import.meta.url), 'utf8');
  atomically(() => {
    addEditor('mei@ladle.example', 'mise-en-place');
    for (const draft of draftSchema.array().parse(JSON.parse(content))) addRecipe(draft);
  });
}
