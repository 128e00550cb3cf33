import type { Graded } from '../contract/grade.js';
import { groupBy } from './collections.js';

export interface Accuracy {
  correct: number;
  total: number;
}

export interface NameAccuracy extends Accuracy {
  name: string;
}

export interface GroupAccuracy extends Accuracy {
  group: string;
  /** In alphabetical order, so that two solvers' lists line up. */
  names: NameAccuracy[];
}

/** The items' marks, added up. It takes grades only, so that an ungraded attempt cannot count as wrong. */
export function accuracyOf(grades: readonly Graded[]): GroupAccuracy[] {
  const marks = grades.flatMap(({ items }) =>
    items.filter(({ marks }) => marks).flatMap(({ marks = [] }) => marks),
  );
  return groupBy(marks, (mark) => mark.group).map((group) => ({
    group: group[0].group,
    ...count(group),
    names: groupBy(group, (mark) => mark.name)
      .map((named) => ({ name: named[0].name, ...count(named) }))
      .toSorted((a, b) => a.name.localeCompare(b.name, 'en')),
  }));
}

function count(marks: readonly { correct: boolean }[]): Accuracy {
  return { correct: marks.filter((mark) => mark.correct).length, total: marks.length };
}
