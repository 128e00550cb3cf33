import { normalise, percentOf, type Yuan } from '../core/money.ts';
import type { Recipe } from '../core/recipe.ts';
import type { Earning } from '../core/statement.ts';
import { now } from '../time.ts';
import { define, select, write } from './sqlite.ts';

define(`
  CREATE TABLE IF NOT EXISTS sales (
    id INTEGER PRIMARY KEY,
    recipe_id INTEGER NOT NULL REFERENCES recipes (id),
    author TEXT NOT NULL,
    channel TEXT NOT NULL,
    reference TEXT NOT NULL,
    amount TEXT NOT NULL,
    author_share TEXT NOT NULL DEFAULT '0.00',
    sold_at INTEGER NOT NULL
  );
  CREATE TRIGGER IF NOT EXISTS sales_never_change BEFORE UPDATE ON sales
    BEGIN SELECT RAISE(ABORT, 'sales is append-only'); END;
  CREATE TRIGGER IF NOT EXISTS sales_never_vanish BEFORE DELETE ON sales
    BEGIN SELECT RAISE(ABORT, 'sales is append-only'); END;`);

export interface Sale {
  channel: string;
  /** The channel's own number for it. */
  reference: string;
  amount: Yuan;
}

export function logSale(recipe: Recipe, { channel, reference, amount }: Sale): void {
  write(
    `INSERT INTO sales (recipe_id, author, channel, reference, amount, author_share, sold_at)
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
    recipe.id,
    recipe.author,
    channel,
    reference,
    normalise(amount),
    percentOf(amount, recipe.royaltyPercent),
    now(),
  );
}

export function isLogged(channel: string, reference: string): boolean {
  return select('SELECT 1 FROM sales WHERE channel = ? AND reference = ?', channel, reference).length > 0;
}

export function allEarnings(): Earning[] {
  return select<Earning>('SELECT author, amount, author_share AS authorShare FROM sales ORDER BY id');
}
