import type { Teaser } from '../core/recipe.ts';

export function lockedPanel({ price }: Teaser): string {
  return `<section class="panel">
    <h2>Premium recipe · ¥${price}</h2>
    <p>For a licence, write to licences@ladle.example.</p>
  </section>`;
}
