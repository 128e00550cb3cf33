export { renderComparison } from './terminal/differences.js';
export { renderGrade } from './terminal/grade.js';
export type { TerminalOptions } from './terminal/palette.js';
export { renderSummary } from './terminal/summary.js';
