import { Option } from 'commander';
import { positiveNumber } from './options.js';

export interface TrialFlags {
  trialSeconds: number;
}

export function trialSecondsOption(): Option {
  return new Option('--trial-seconds <n>', 'the time limit for trying one draft in the sandbox')
    .argParser(positiveNumber(86_400))
    .default(300);
}
