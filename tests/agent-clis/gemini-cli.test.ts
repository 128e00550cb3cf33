import { testCli } from './conformance.js';
import { GOOGLE } from './profile.js';

testCli({
  name: 'gemini-cli',
  models: [GOOGLE],
  shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  replaceFile: (file_path, content) => [{ name: 'write_file', input: { file_path, content } }],
  browser: (tool, input) => ({ name: `mcp_paygym_${tool}`, input }),
});
