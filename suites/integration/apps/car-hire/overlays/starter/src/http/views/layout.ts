import type { FastifyReply } from 'fastify';
import type { Person } from '../../domain/people.ts';
import { apiForm, type Markup, markup } from './markup.ts';

export interface Page {
  title: string;
  body: Markup;
}

function navigation(person: Person | undefined): Markup {
  if (!person) return markup`<a href="/sign-in">Sign in</a>`;
  return markup`
    ${person.role === 'staff' && markup`<a href="/desk">Desk</a><a href="/desk/reports">Reports</a>`}
    <a href="/account">${person.name}</a>
    ${apiForm('DELETE /api/session', 'Sign out', [], '/')}`;
}

export function sendPage(reply: FastifyReply, { title, body }: Page): FastifyReply {
  const document = markup`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} | Kestrel Car Hire</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="/assets/kestrel.css">
  <script type="module" src="/assets/forms.js"></script>
</head>
<body>
  <header><a class="brand" href="/">Kestrel Car Hire</a><nav>${navigation(reply.request.person)}</nav></header>
  <main><h1>${title}</h1>${body}</main>
</body>
</html>`;
  return reply.type('text/html; charset=utf-8').send(document.text);
}

export function messagePage(message: string): Page {
  return { title: 'Sorry', body: markup`<section><p>${message}</p><a href="/">Find a car</a></section>` };
}
