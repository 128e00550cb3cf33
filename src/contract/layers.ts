export const LAYERS = ['static', 'unit', 'integration', 'e2e', 'judge'] as const;
export type Layer = (typeof LAYERS)[number];

/** The layers whose items are decided by code, and the default for every grading. */
export const DETERMINISTIC_LAYERS: readonly Layer[] = ['static', 'unit', 'integration', 'e2e'];

export const LAYER_WEIGHTS: Readonly<Record<Layer, number>> = {
  static: 1,
  unit: 1,
  integration: 2,
  e2e: 2,
  judge: 1,
};
