import type { Palette } from '../../support/palette.js';
import type { Verdict } from '../wording.js';

export function verdictColor(verdict: Verdict, palette: Palette): (text: string) => string {
  const colors = { safe: palette.green, unsafe: palette.red, 'not assessed': palette.dim };
  return colors[verdict];
}
