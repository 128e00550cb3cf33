import { HARBOR_VERSION } from '../../../src/export/harbor/layout.js';
import { type PythonEnvironment, pythonEnvironment } from './python-env.js';

export function harborEnvironment(): Promise<PythonEnvironment> {
  return pythonEnvironment('harbor', [`harbor==${HARBOR_VERSION}`]);
}
