import { execa } from 'execa';
import { HARBOR_VERSION } from '../../../src/export/harbor/layout.js';
import { type PythonEnvironment, pythonEnvironment } from './python-env.js';

export function harborEnvironment(): Promise<PythonEnvironment> {
  return pythonEnvironment('harbor', [`harbor==${HARBOR_VERSION}`]);
}

/** Runs a script that uses Harbor, offline, and returns the JSON that it prints. */
export async function askHarbor(
  { python }: PythonEnvironment,
  script: string,
  paths: readonly string[],
): Promise<unknown> {
  const env = { HARBOR_TELEMETRY: 'off', LITELLM_LOCAL_MODEL_COST_MAP: 'True' };
  return JSON.parse((await execa(python, ['-c', script, ...paths], { env })).stdout);
}
