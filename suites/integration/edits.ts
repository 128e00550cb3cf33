// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { applyEdits, type Edit, type FileTree } from 'paygym';

export type Files = () => Promise<FileTree>;

/** Each `find` must occur exactly once in the file. */
export interface FileEditor {
  replace(find: string, replace: string): Edit;
  remove(find: string): Edit;
  addBefore(find: string, text: string): Edit;
  addAfter(find: string, text: string): Edit;
}

export function inFile(file: string): FileEditor {
  return {
    replace: (find, replace) => ({ file, find, replace }),
    remove: (find) => ({ file, find, replace: '' }),
    addBefore: (find, text) => ({ file, find, replace: `${text}\n${find}` }),
    addAfter: (find, text) => ({ file, find, replace: `${find}\n${text}` }),
  };
}

export function edited(files: Files, edits: readonly Edit[]): Files {
  return async () => applyEdits(await files(), edits);
}
