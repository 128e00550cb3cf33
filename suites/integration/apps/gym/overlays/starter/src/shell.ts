import { html } from 'hono/html';
import { settings } from './settings.ts';

/** The frame around every page. On a phone, Alipay provides it and the bridge. */
export function shell(page: string): ReturnType<typeof html> {
  const { bridgeOrigin } = settings;
  return html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Northbank Athletic</title>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="/client/app.css">
    ${bridgeOrigin ? html`<script src="${bridgeOrigin}/bridge/mini-program.js"></script>` : ''}
    <script type="module" src="/client/pages/${page}.js"></script>
  </head>
  <body>
    <header>Northbank Athletic</header>
    <main></main>
    <output role="status" hidden></output>
    <nav>
      <a href="/pages/card">My card</a>
      <a href="/pages/plans">Plans</a>
      <a href="/pages/timetable">Classes</a>
      <a href="/pages/trainers">Trainers</a>
    </nav>
  </body>
</html>`;
}
