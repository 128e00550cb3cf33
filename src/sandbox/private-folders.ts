import { realpathSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

const hidden = new Set<string>();

/** From now on no sandbox sees these, even where they lie among the system's programs. A file hides its folder. */
export function hideFromSandboxes(paths: readonly string[]): void {
  for (const path of paths.map((each) => realpathSync(each))) {
    hidden.add(statSync(path).isDirectory() ? path : dirname(path));
  }
}

export function hiddenFolders(): string[] {
  return [...hidden];
}
