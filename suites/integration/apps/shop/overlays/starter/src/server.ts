import { startServer } from './start.ts';

const server = await startServer();
console.log(`Cloud Ridge Tea is listening on ${server.url}`);
