import { setUp } from './setup/everything.mjs';
import { pythonTool } from './setup/python-tools.mjs';
import { succeeds } from './setup/shell.mjs';

await setUp();
const ruff = await pythonTool('ruff');
const results = [
  succeeds([...ruff, 'check', '--no-cache']),
  succeeds([...ruff, 'format', '--check', '--no-cache']),
];
process.exitCode = results.every(Boolean) ? 0 : 1;
