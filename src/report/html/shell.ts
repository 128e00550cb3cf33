import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, UsageError } from '../../support/errors.js';
import { packageRoot } from '../../support/paths.js';

export interface ShellContent {
  /** Markup that the script reads, or that stands in for it. */
  before?: string;
  /** Markup that the first screen need not wait for. */
  after?: string;
  /** Whether the page may ask its own server for data. */
  served?: boolean;
}

/** The document around the page's script. It quotes apps and models, so nothing but our own code may run or load. */
export async function pageShell({ before = '', after = '', served = false }: ShellContent): Promise<string> {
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
  return `<!doctype html>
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
${before}
<script>${script}</script>
${after}
</body>
</html>
`;
}

async function readBuilt(name: string): Promise<string> {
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
