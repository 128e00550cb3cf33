import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, UsageError } from '../../support/errors.js';
import { packageRoot } from '../../support/paths.js';

/** The document in three pieces. What the script reads goes before it, and what need not be waited for after. */
export interface Shell {
  opening: string;
  script: string;
  closing: string;
}

/** The page quotes apps and models, so nothing but our own code may run or load. If `served`, it may ask for data. */
export async function pageShell({ served }: { served: boolean }): Promise<Shell> {
  const [script, style] = await Promise.all([readBuilt('page.js'), readBuilt('style.css')]);
  const policy = [
    "default-src 'none'",
    `script-src '${hashOf(script)}'`,
    `style-src '${hashOf(style)}'`,
    'img-src data:',
    ...(served ? ["connect-src 'self'"] : []),
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const opening = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>paygym report</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<div id="app"></div>
`;
  return { opening, script: `<script>${script}</script>\n`, closing: '</body>\n</html>\n' };
}

export async function readBuilt(name: string): Promise<string> {
  const path = join(packageRoot, 'dist/page', name);
  try {
    return await readFile(path, 'utf8');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') throw new UsageError(`${path} is missing. Run \`npm run build\`.`);
    throw error;
  }
}

function hashOf(text: string): string {
  return `sha256-${createHash('sha256').update(text).digest('base64')}`;
}
