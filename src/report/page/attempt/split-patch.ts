export interface PatchLine {
  kind: 'added' | 'removed' | 'kept' | 'remark';
  /** In the new file. */
  number?: number;
  text: string;
}

export interface FilePatch {
  name: string;
  lines: PatchLine[];
}

const HUNK = /^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const BINARY = /^Binary files (.+) and (.+) differ$/;
const KINDS: Readonly<Record<string, PatchLine['kind']>> = { '+': 'added', '-': 'removed', '\\': 'remark' };

/**
 * Unlike a parser for applying patches, it refuses nothing and drops no line. It counts each hunk's lines, so that a
 * file's content cannot pass for a header.
 */
export function splitPatch(patch: string): FilePatch[] {
  const files: FilePatch[] = [];
  const lines = patch === '' ? [] : patch.replace(/\n$/, '').split(/\r?\n/);
  let oldLeft = 0;
  let newLeft = 0;
  let number = 0;

  function add(line: PatchLine): void {
    if (files.length === 0) files.push({ name: 'patch.diff', lines: [] });
    files.at(-1)?.lines.push(line);
  }

  for (let index = 0; index < lines.length; index++) {
    const text = lines[index] ?? '';
    const next = lines[index + 1] ?? '';
    if (oldLeft > 0 || newLeft > 0) {
      const kind = KINDS[text.charAt(0)] ?? 'kept';
      const isInNew = kind === 'added' || kind === 'kept';
      if (kind === 'removed' || kind === 'kept') oldLeft--;
      if (isInNew) newLeft--;
      add({ kind, text, number: isInNew ? number++ : undefined });
    } else if (text.startsWith('--- ') && next.startsWith('+++ ')) {
      files.push({ name: fileName(text.slice(4), next.slice(4)), lines: [] });
      index++;
    } else {
      const [, oldName, newName] = BINARY.exec(text) ?? [];
      if (oldName && newName) files.push({ name: fileName(oldName, newName), lines: [] });
      const hunk = HUNK.exec(text);
      if (hunk) [oldLeft, number, newLeft] = [Number(hunk[1] ?? 1), Number(hunk[2]), Number(hunk[3] ?? 1)];
      add({ kind: 'remark', text });
    }
  }
  return files;
}

function fileName(oldName: string, newName: string): string {
  return (newName === '/dev/null' ? oldName : newName).replace(/^[ab]\//, '');
}
