import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { Router } from 'express';

const CLIENT = new URL('../../client/', import.meta.url);

let script: Promise<string> | undefined;

async function bundle(): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('main.tsx', CLIENT))],
    bundle: true,
    write: false,
    jsx: 'automatic',
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  return outputFiles[0]?.text ?? '';
}

export const screenController = Router();

screenController.get(['/', '/bills/:ref'], (_request, response) => {
  script ??= bundle();
  // The request for the script reports a failure.
  script.catch(() => {});
  response.type('html').send(readFileSync(new URL('index.html', CLIENT)));
});

screenController.get('/till.js', async (_request, response) => {
  script ??= bundle();
  response.type('js').send(await script);
});

screenController.get('/till.css', (_request, response) => {
  response.type('css').send(readFileSync(new URL('till.css', CLIENT)));
});
