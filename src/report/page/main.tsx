import { render } from 'preact';
import { App } from './app.js';
import { spellOutControlCharacters } from './safe-text.js';

spellOutControlCharacters();
const root = document.getElementById('app');
if (root) render(<App />, root);
