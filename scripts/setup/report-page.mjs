import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './shell.mjs';

const OUT = join(ROOT, 'dist/page');

/** The script and the stylesheet that every HTML report carries. */
export async function bundleReportPage() {
  const { build } = await import('esbuild');
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: { page: 'src/report/page/main.tsx', style: 'src/report/page/styles/index.css' },
    outdir: OUT,
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2023',
    metafile: true,
  });
  const inputs = Object.keys(metafile.outputs['dist/page/page.js']?.inputs ?? {});
  appendFileSync(join(OUT, 'page.js'), licenceNotices(inputs));
}

/**
 * A published report is a copy of the libraries in it, and their licences ask for a notice.
 * @param {string[]} inputs
 */
function licenceNotices(inputs) {
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...folders].map((folder) => {
    const file = readdirSync(join(ROOT, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file.`);
    const name = folder.replace(/^.*node_modules\//, '');
    return `${name}\n${readFileSync(join(ROOT, folder, file), 'utf8').trim()}`;
  });
  // A browser turns CRLF into LF, after which the script would no longer match its hash.
  return `/*\n${notices.join('\n\n').replaceAll('\r', '')}\n*/\n`;
}
