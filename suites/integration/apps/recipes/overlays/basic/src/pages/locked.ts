// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Teaser } from '../core/recipe.ts';
import { settings } from '../settings.ts';
import { escaped } from './frame.ts';

export function lockedPanel({ slug, price }: Teaser): string {
  const address = escaped(`${settings.baseUrl}/v1/recipes/${slug}`);
  return `<section class="panel">
    <h2>Premium recipe · <span data-agent-price>¥${price}</span></h2>
    <p>Your agent can buy it with Alipay at <code data-agent-url>${address}</code></p>
    <p>For a print licence, write to licences@ladle.example.</p>
  </section>`;
}
