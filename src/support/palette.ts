import picocolors from 'picocolors';

export interface TerminalOptions {
  color: boolean;
}

export type Palette = ReturnType<typeof picocolors.createColors>;

export function createPalette({ color }: TerminalOptions): Palette {
  return picocolors.createColors(color);
}
