import { buildApp } from './app.ts';
import { loadConfig } from './config.ts';
import { createServices } from './container.ts';

const config = loadConfig(process.env);
const services = createServices(config);

await buildApp(services).listen({ host: '127.0.0.1', port: config.port });
services.scheduler.start(config.jobIntervalMs);
console.log(`Paper Moon is open at http://127.0.0.1:${config.port}`);
