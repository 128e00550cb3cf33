import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Fault, messageOf } from '../../support/errors.js';
import { packageRoot } from '../../support/paths.js';
import { askEngine, type Engine } from './engine.js';

const BUILD_CONTEXT = join(packageRoot, 'stacks/container');
const BUILD_TIMEOUT_MS = 30 * 60_000;

/** By engine and name, so that sandboxes which start together share one build. */
const preparations = new Map<string, Promise<void>>();

/** Tasks run on the same line of Node.js as paygym, as they do under bubblewrap. */
function baseImage(): string {
  const [major] = process.versions.node.split('.');
  return process.env.PAYGYM_BASE_IMAGE || `docker.io/library/node:${major}-bookworm-slim`;
}

/** The user's own image, or a tag that changes with the Dockerfile and with the base's name. */
export function imageName(): string {
  if (process.env.PAYGYM_IMAGE) return process.env.PAYGYM_IMAGE;
  const hash = createHash('sha256').update(readFileSync(join(BUILD_CONTEXT, 'Dockerfile')));
  return `localhost/paygym-sandbox:${hash.update(baseImage()).digest('hex').slice(0, 16)}`;
}

export function hasImage({ program }: Engine, name: string): Promise<boolean> {
  return askEngine(program, ['image', 'inspect', '--format', '{{.Id}}', '--', name]).then(
    () => true,
    () => false,
  );
}

/** Builds or pulls the image unless the engine has it, and returns its name. */
export async function ensureImage(engine: Engine): Promise<string> {
  const name = imageName();
  const key = `${engine.program} ${name}`;
  const preparation = preparations.get(key) ?? prepare(engine, name);
  preparations.set(key, preparation);
  try {
    await preparation;
  } catch (error) {
    preparations.delete(key);
    throw error;
  }
  return name;
}

/** It takes no lock: an engine sets a tag only on a finished image, and two builds give equal ones. */
async function prepare(engine: Engine, name: string): Promise<void> {
  if (await hasImage(engine, name)) return;
  const isOwn = Boolean(process.env.PAYGYM_IMAGE);
  console.error(isOwn ? `Pulling the image ${name}` : `Building the image ${name} on ${baseImage()}`);
  const build = ['build', '--tag', name, '--build-arg', `BASE_IMAGE=${baseImage()}`, BUILD_CONTEXT];
  try {
    await askEngine(engine.program, isOwn ? ['pull', '--', name] : build, BUILD_TIMEOUT_MS);
  } catch (error) {
    // Another paygym may have finished the same build first.
    if (await hasImage(engine, name)) return;
    const cause = isOwn
      ? `The image ${name} could not be pulled. Check PAYGYM_IMAGE.`
      : `The sandbox's image could not be built on ${baseImage()}. Check that the engine can reach that image and ` +
        'its packages, or set PAYGYM_BASE_IMAGE to a Debian or Ubuntu image with Node.js and npm.';
    throw new Fault('sandbox', `${cause}\n${messageOf(error)}`);
  }
}
