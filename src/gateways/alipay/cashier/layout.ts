import type { HttpReply } from '../../core/exchange.js';
import { STYLE } from './style.js';

const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:",
  'cache-control': 'no-store',
};

export function page(status: number, title: string, content: string, heading = 'Alipay cashier'): HttpReply {
  const body = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Alipay simulator</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
</head>
<body>
<p class="notice"><strong>This is a simulator</strong>, not Alipay. <span>No real money moves.</span></p>
<main>
<header>${heading} <span class="tag">Simulator</span></header>
<section class="card">
${content}
</section>
</main>
</body>
</html>
`;
  return { status, headers: HEADERS, body };
}

export function details(rows: Record<string, string>): string {
  const items = Object.entries(rows).map(
    ([label, value]) => `<dt>${escapeHtml(label)}</dt><dd>${escapeHtml(value)}</dd>`,
  );
  return `<dl>\n${items.join('\n')}\n</dl>`;
}

export function hiddenFields(fields: Record<string, string>): string {
  return Object.entries(fields)
    .map(([name, value]) => `<input type="hidden" name="${escapeHtml(name)}" value="${escapeHtml(value)}">`)
    .join('\n');
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
