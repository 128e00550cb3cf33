// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { localiseLinks } from './links.js';
import { contentsPage, licencePage, resourcePages } from './pages.js';
import { readResource } from './read-resource.js';
import { RESOURCES } from './resources.js';

/** The API reference as Markdown by page path, from an installed `stripe` package. None of its code is run. */
export async function generateReference(
  packageFolder: string,
  guidePaths: readonly string[],
): Promise<Record<string, string>> {
  const read = (path: string): Promise<string> => readFile(join(packageFolder, path), 'utf8');
  const apiVersion = /ApiVersion = ['"]([^'"]+)/.exec(await read('cjs/apiVersion.js'))?.[1];
  if (!apiVersion) throw new Error('The stripe package names no API version.');

  const resources = await Promise.all(RESOURCES.map((resource) => readResource(packageFolder, resource)));
  const pages = [
    contentsPage(resources, apiVersion),
    ...resources.flatMap(resourcePages),
    licencePage((await read('VERSION')).trim(), await read('LICENSE')),
  ];
  const pagePaths = new Set([...guidePaths, ...pages.map(([path]) => path)]);
  return Object.fromEntries(pages.map(([path, markdown]) => [path, localiseLinks(markdown, pagePaths)]));
}
