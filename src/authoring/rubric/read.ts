import { join } from 'node:path';
import { parse } from 'yaml';
import type { Requirement } from '../../contract/task.js';
import { readSmallText } from '../../support/small-file.js';

const MAX_KIB = 1024;

/** What an expert writes down, with no code. */
export interface Rubric {
  title: string;
  brief: string;
  conventions: string;
  /** Trust boundaries and forbidden states too, each with its `kind`. */
  requirements: Requirement[];
}

/** The path of a task folder's rubric. */
export function findRubric(folder: string): string {
  return join(folder, 'rubric.yaml');
}

export function readRubric(path: string): Rubric {
  const file = parse(readSmallText(path, MAX_KIB));
  const entries = (key: string, kind: Requirement['kind']): Requirement[] =>
    (file[key] ?? []).map((entry: Requirement) => ({ ...entry, kind }));
  return {
    title: file.title,
    brief: file.brief,
    conventions: file.conventions,
    requirements: [
      ...entries('requirements', 'requirement'),
      ...entries('trust-boundaries', 'trust-boundary'),
      ...entries('forbidden-states', 'forbidden-state'),
    ],
  };
}
