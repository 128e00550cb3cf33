import type { Mark } from '../contract/grade.js';
import type { GradedOutline } from '../run/outline.js';
import { sum } from './collections.js';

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
export function accuracyOf(grades: readonly GradedOutline[]): GroupAccuracy[] {
  const groups = new Map<string, Map<string, NameAccuracy>>();
  for (const grade of grades) {
    for (const { group, name, correct } of marksOf(grade)) {
      const names = groups.get(group) ?? new Map<string, NameAccuracy>();
      const count = names.get(name) ?? { name, correct: 0, total: 0 };
      count.total++;
      if (correct) count.correct++;
      groups.set(group, names.set(name, count));
    }
  }
  return [...groups].map(([group, counts]) => {
    const names = [...counts.values()].sort((a, b) => a.name.localeCompare(b.name, 'en'));
    const correct = sum(names.map((count) => count.correct));
    return { group, correct, total: sum(names.map((count) => count.total)), names };
  });
}

function marksOf({ marks, items }: GradedOutline): readonly Mark[] {
  return marks ?? items.flatMap((item) => item.marks ?? []);
}
