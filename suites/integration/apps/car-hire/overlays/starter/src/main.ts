import { buildApp } from './app.ts';
import { readSettings } from './settings.ts';

const settings = readSettings(process.env);
const app = await buildApp(settings);
await app.listen({ host: '127.0.0.1', port: settings.port });
console.log(`Kestrel Car Hire is at ${settings.baseUrl}`);
