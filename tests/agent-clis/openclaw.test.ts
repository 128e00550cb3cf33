import { testCli } from './conformance.js';
import { ANTHROPIC, COMPATIBLE, GOOGLE, OPENAI } from './profile.js';

testCli({
  name: 'openclaw',
  models: [{ ...ANTHROPIC, body: { max_tokens: 32_000 } }, OPENAI, GOOGLE, COMPATIBLE],
  shell: (command) => ({ name: 'exec', input: { command, yieldMs: 120_000 } }),
  replaceFile: (path, content) => [{ name: 'write', input: { path, content } }],
  browser: (tool, input) => ({ name: `paygym__${tool}`, input }),
});
