// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes begin with the escape character
const COLOR_CODES = /\u001b\[[\d;]*m/g;
const LINE_BREAKS = /\r\n|[\n\u2028\u2029]/g;
/** Direction controls are included because they can make a line read as something else. */
const CONTROLS = /[\p{Control}\p{Bidi_Control}]/gu;

/**
 * One line that is safe to write to a terminal. Colour codes, which logs are full of, are dropped. Any other
 * control character is spelled out, so that a reader can see it was there.
 */
export function printable(text: string): string {
  return text
    .replace(COLOR_CODES, '')
    .replace(LINE_BREAKS, ' ')
    .replaceAll('\t', ' ')
    .replace(CONTROLS, spellOut);
}

/** For text whose line breaks matter, such as a stack trace. */
export function printableLines(text: string): string[] {
  return text.trimEnd().split(LINE_BREAKS).map(printable);
}

function spellOut(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
