export function escaped(text: string | number): string {
  return String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** `body` and `head` are HTML. */
export function frame(title: string, body: string, head = ''): string {
  return `<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${escaped(title)} · Ladle</title>
  <link rel="stylesheet" href="/assets/ladle.css">
  ${head}
</head>
<body>
  <header><a class="brand" href="/">Ladle</a><a href="/desk">Editors</a></header>
  <main>${body}</main>
</body>
</html>`;
}
