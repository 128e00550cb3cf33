import { testCli } from './conformance.js';
import { ANTHROPIC, COMPATIBLE, OPENAI } from './profile.js';

testCli({
  name: 'hermes',
  models: [ANTHROPIC, OPENAI, COMPATIBLE],
  shell: (command) => ({ name: 'terminal', input: { command } }),
  replaceFile: (path, content) => [{ name: 'write_file', input: { path, content } }],
  browser: (tool, input) => ({ name: `mcp__paygym__${tool}`, input }),
  viewScreenshot: (result) => ({
    name: 'vision_analyze',
    input: { image_url: /MEDIA:([\w./-]+)/.exec(result)?.[1], question: 'What is on the page?' },
  }),
});
