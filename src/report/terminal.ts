export type { TerminalOptions } from '../support/palette.js';
export { renderComparison } from './terminal/differences.js';
export { renderGrade } from './terminal/grade.js';
export { renderSummary } from './terminal/summary.js';
