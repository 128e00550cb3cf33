import type { ScriptedToolCall } from '../support/scripted-model.js';
import { testCli } from './conformance.js';
import { type ModelChoice, OPENAI, openRouter, patchThatAdds } from './profile.js';

/** Codex gives its newer models one tool, which runs JavaScript that calls the others. */
const NEWER: ModelChoice = {
  model: 'openai/gpt-6.2-sol',
  format: 'responses',
  headers: { 'x-openai-internal-codex-responses-lite': 'true' },
};

function script(tool: string, input: unknown, show = 'text(result)'): ScriptedToolCall {
  const code = `const result = await tools.${tool}(${JSON.stringify(input)}); ${show};`;
  return { name: 'exec', freeform: true, input: code };
}

testCli({
  name: 'codex',
  models: [NEWER, OPENAI, openRouter('responses')],
  shell: (cmd) => script('exec_command', { cmd, yield_time_ms: 30_000 }),
  replaceFile(path, content, choice) {
    const patch = patchThatAdds(path, content);
    if (choice === NEWER) return [script('apply_patch', patch)];
    return [{ name: 'exec_command', input: { cmd: `apply_patch <<'PATCH'\n${patch}\nPATCH` } }];
  },
  browser: (tool, input) =>
    script(
      `mcp__paygym__${tool}`,
      input,
      "for (const part of result.content) part.type === 'image' ? image(part) : text(part.text)",
    ),
});
