import { z } from 'zod';
import { pageArguments, pageOf, sliceWhole } from '../../agents/builtin/tools/page.js';
import { defineTool, type Tool } from '../../agents/builtin/tools/tool.js';
import type { FileTree } from '../../contract/files.js';
import { unknownName } from '../../support/nearest.js';
import { decodeText } from '../../support/text.js';

const MAX_MATCHES = 60;
const MAX_MATCH_LENGTH = 240;

/** They read from memory, so no path that a model gives reaches the disk. */
export function readingTools(materials: FileTree): Tool[] {
  const readFile = defineTool({
    name: 'read_file',
    description: 'Reads one of the listed files. A long one comes in parts.',
    schema: z.object({ path: z.string().min(1).max(1000), ...pageArguments }),
    run({ path, start_line: startLine = 1, line_count: lineCount }) {
      const file = materials.get(path);
      if (!file) throw unknownName('file', path, [...materials.keys()]);
      const lines = decodeText(file.data).split('\n');
      return pageOf(lines.slice(startLine - 1).join('\n'), startLine, lineCount);
    },
  });
  const searchFiles = defineTool({
    name: 'search_files',
    description: 'Finds the paths and the lines that hold a text, in any letter case.',
    schema: z.object({ text: z.string().min(1).max(200) }),
    run({ text }) {
      const matches = matchesOf(text.toLowerCase(), materials);
      const more =
        matches.length > MAX_MATCHES ? [`[${matches.length - MAX_MATCHES} more. Be more exact.]`] : [];
      return [...matches.slice(0, MAX_MATCHES), ...more].join('\n') || 'Nothing matches.';
    },
  });
  return [readFile, searchFiles];
}

function matchesOf(wanted: string, materials: FileTree): string[] {
  const matches: string[] = [];
  for (const [path, { data }] of materials) {
    if (path.toLowerCase().includes(wanted)) matches.push(path);
    for (const [index, line] of decodeText(data).split('\n').entries()) {
      if (!line.toLowerCase().includes(wanted)) continue;
      matches.push(`${path}:${index + 1}: ${sliceWhole(line.trim(), MAX_MATCH_LENGTH)}`);
    }
  }
  return matches;
}
