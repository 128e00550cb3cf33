import { prepareTasks, setUp } from './setup/everything.mjs';

await setUp();
await prepareTasks();
