// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { HeaderValues } from './wire.js';

export function code(text: string | number): string {
  return `\`${text}\``;
}

export function block(language: string, text: string): string {
  return `\`\`\`${language}\n${text}\n\`\`\``;
}

export function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  const rule = heading.map(() => '---');
  return [heading, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function headerLines(headers: HeaderValues): string[] {
  return Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
}

export function paragraphs(...parts: string[]): string {
  return parts.filter((part) => part !== '').join('\n\n');
}
