export interface TreeFile {
  readonly data: Buffer;
  readonly executable: boolean;
}

/** A folder held in memory: a starter, a reference or a snapshot. Keys are relative paths with `/`. */
export type FileTree = ReadonlyMap<string, TreeFile>;

/** Replaces the one place in `file` that reads `find`. */
export interface Edit {
  file: string;
  find: string;
  replace: string;
}

export function textFile(text: string): TreeFile {
  return { data: Buffer.from(text), executable: false };
}

/** Later trees win, also where one has a file and the other a folder of the same name. */
export function mergeTrees(...trees: readonly FileTree[]): FileTree {
  return trees.reduce((lower, upper) => {
    const upperFolders = new Set([...upper.keys()].flatMap(foldersOf));
    const fits = (path: string): boolean =>
      !upperFolders.has(path) && !foldersOf(path).some((folder) => upper.has(folder));
    return new Map([...filterTree(lower, fits), ...upper]);
  }, new Map());
}

/** `a/b/c` gives `a` and `a/b`. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

export function filterTree(tree: FileTree, keep: (path: string) => boolean): FileTree {
  return new Map([...tree].filter(([path]) => keep(path)));
}

export function prefixTree(folder: string, tree: FileTree): FileTree {
  return new Map([...tree].map(([path, file]) => [`${folder}/${path}`, file]));
}

/** Throws unless each edit matches exactly once, so that an edit can never silently stop applying. */
export function applyEdits(tree: FileTree, edits: readonly Edit[]): FileTree {
  const edited = new Map(tree);
  for (const { file, find, replace } of edits) {
    const original = edited.get(file);
    if (!original) throw new Error(`An edit names ${file}, which does not exist.`);
    const text = original.data.toString();
    const parts = text.split(withAnyLineEnds(find));
    if (parts.length !== 2) {
      throw new Error(`An edit must match ${file} once, but this matches ${parts.length - 1} times: ${find}`);
    }
    const replacement = text.includes('\r\n') ? replace.replace(/\r?\n/g, '\r\n') : replace;
    edited.set(file, { ...original, data: Buffer.from(parts.join(replacement)) });
  }
  return edited;
}

/** Git may check a file out with CRLF, whatever the edit was written with. */
function withAnyLineEnds(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\r?\n/g, '\\r?\\n'));
}
