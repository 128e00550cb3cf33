import type { Response } from 'express';
import { currentUser } from '../access.ts';
import type { User } from '../accounts.ts';
import { type Html, html } from './html.ts';

export interface Page {
  title: string;
  body: Html;
}

export function sendPage(response: Response, { title, body }: Page): void {
  const document = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${title} · Cloud Ridge Tea</title>
        <link rel="icon" href="data:,">
        <link rel="stylesheet" href="/assets/shop.css">
        <script type="module" src="/assets/shop.js"></script>
      </head>
      <body>
        <header>
          <a class="brand" href="/">Cloud Ridge Tea</a>
          <nav>${navigation(currentUser(response.req))}</nav>
        </header>
        <main>
          <h1>${title}</h1>
          ${body}
        </main>
        <footer>Picked in the mountains, posted from Hangzhou.</footer>
      </body>
    </html>`;
  response.set('Cache-Control', 'no-store').send(document.text);
}

function navigation(user: User | undefined): Html {
  if (!user) return html`<a href="/login">Log in</a> <a href="/register">Register</a>`;
  return html`
    <a href="/cart">Cart</a>
    <a href="/orders">Orders</a>
    ${user.role === 'staff' && html`<a href="/staff">Staff</a>`}
    <form data-api="POST /api/logout" data-next="/"><button class="link">Log out</button></form>`;
}
