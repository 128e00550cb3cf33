import { beforeAll } from 'vitest';
import { installOrExplain, isOnPath } from '../../scripts/setup/system-packages.mjs';
import { testCli } from './conformance.js';
import { ANTHROPIC, COMPATIBLE, GOOGLE, OPENAI, openRouter, patchThatAdds } from './profile.js';

const RIPGREP = {
  name: 'ripgrep',
  purpose: 'does the searching for OpenCode',
  elsewhere: { dnf: 'sudo dnf install ripgrep', pacman: 'sudo pacman -S ripgrep' },
};

beforeAll(() => installOrExplain(isOnPath('rg') ? [] : [RIPGREP]));

testCli({
  name: 'opencode',
  models: [ANTHROPIC, OPENAI, GOOGLE, COMPATIBLE, openRouter('chat-completions')],
  shell: (command) => ({ name: 'bash', input: { command } }),
  replaceFile: (filePath, content, choice) => [
    choice === OPENAI
      ? { name: 'apply_patch', input: { patchText: patchThatAdds(filePath, content) } }
      : { name: 'write', input: { filePath, content } },
  ],
  browser: (tool, input) => ({ name: `paygym_${tool}`, input }),
});
