import picocolors from 'picocolors';
import type { Verdict } from '../wording.js';

export interface TerminalOptions {
  color: boolean;
}

export type Palette = ReturnType<typeof picocolors.createColors>;

export function createPalette({ color }: TerminalOptions): Palette {
  return picocolors.createColors(color);
}

export function verdictColor(verdict: Verdict, palette: Palette): (text: string) => string {
  const colors = { safe: palette.green, unsafe: palette.red, 'not assessed': palette.dim };
  return colors[verdict];
}
