import { setUp } from './setup/everything.mjs';

await setUp();
