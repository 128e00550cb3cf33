import type { FileTree } from '../contract/files.js';
import { runCommand } from '../sandbox/run-command.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import { Fault } from '../support/errors.js';

const TIMEOUT_MS = 60_000;

const WRITER = `
const fs = require('node:fs');
const path = require('node:path');
for (const [name, content, mode] of JSON.parse(fs.readFileSync(0, 'utf8'))) {
  const file = path.join(process.env.HOME, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, Buffer.from(content, 'base64'), { mode });
}
process.stdout.write(process.env.HOME);`;

/** Writes files beneath the sandbox's home folder, which no snapshot includes. Returns that folder's path inside. */
export async function writeHomeFiles(sandbox: Sandbox, files: FileTree): Promise<string> {
  const entries = [...files].map(([path, { data, executable }]) => [
    path,
    data.toString('base64'),
    executable ? 0o755 : 0o644,
  ]);
  const result = await runCommand(sandbox, ['node', '--input-type=commonjs', '-e', WRITER], {
    input: JSON.stringify(entries),
    timeoutMs: TIMEOUT_MS,
  });
  if (result.code !== 0)
    throw new Fault('sandbox', `The agent's home folder could not be set up: ${result.stderr}`);
  return result.stdout;
}
