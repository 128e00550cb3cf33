export { printable, printableLines } from '../support/printable.js';
