import type { Draft, Recipe } from '../core/recipe.ts';
import { now } from '../time.ts';
import { define, select, write } from './sqlite.ts';

define(`
  CREATE TABLE IF NOT EXISTS recipes (
    id INTEGER PRIMARY KEY,
    slug TEXT NOT NULL UNIQUE,
    price TEXT,
    document TEXT NOT NULL
  )`);

interface Row {
  id: number;
  slug: string;
  price: string | null;
  document: string;
}

function fromRow({ document, ...columns }: Row): Recipe {
  return { ...JSON.parse(document), ...columns };
}

export function allRecipes(): Recipe[] {
  return select<Row>('SELECT * FROM recipes ORDER BY id').map(fromRow);
}

export function recipeBySlug(slug: string): Recipe | undefined {
  return select<Row>('SELECT * FROM recipes WHERE slug = ?', slug).map(fromRow)[0];
}

export function recipeById(id: number): Recipe | undefined {
  return select<Row>('SELECT * FROM recipes WHERE id = ?', id).map(fromRow)[0];
}

export function addRecipe({ slug, price, ...document }: Draft): void {
  write(
    'INSERT INTO recipes (slug, price, document) VALUES (?, ?, ?)',
    slug,
    price,
    JSON.stringify(document),
  );
}

export function replaceRecipe(id: number, { slug, price, ...document }: Draft): void {
  write(
    'UPDATE recipes SET slug = ?, price = ?, document = ? WHERE id = ?',
    slug,
    price,
    JSON.stringify(document),
    id,
  );
}

export function removeEndedOffers(): void {
  write(
    `UPDATE recipes SET document = json_set(document, '$.offer', NULL)
     WHERE json_extract(document, '$.offer.endsAt') <= ?`,
    now(),
  );
}
