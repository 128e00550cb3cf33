/** Controls, direction marks, and all else that takes no room or passes for a plain space. */
export const UNSEEN = /(?![\t\n ])[\p{Other}\p{Separator}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Spells out what a terminal would obey or hide. Unlike `printable`, it drops nothing. */
export function visible(text: string): string {
  return text.replace(UNSEEN, (character) => `<${codePointOf(character)}>`).replaceAll('\t', '    ');
}

/** The same, for text that must not start a line of its own. */
export function visibleLine(text: string): string {
  return visible(text).replaceAll('\n', '\\n');
}

export function codePointOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}
