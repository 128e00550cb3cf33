import { testCli } from './conformance.js';
import { ANTHROPIC, openRouter } from './profile.js';

testCli({
  name: 'claude-code',
  models: [ANTHROPIC, openRouter('messages')],
  shell: (command) => ({ name: 'Bash', input: { command } }),
  replaceFile: (file_path, content) => [
    { name: 'Read', input: { file_path } },
    { name: 'Write', input: { file_path, content } },
  ],
  browser: (tool, input) => ({ name: `mcp__paygym__${tool}`, input }),
  loadBrowser: {
    name: 'ToolSearch',
    input: { query: 'select:mcp__paygym__browser_open,mcp__paygym__browser_screenshot' },
  },
});
