import { now } from '../../platform/clock.ts';
import { insert, select } from '../../platform/db.ts';

export interface Note {
  author: string | null;
  text: string;
  at: number;
}

export function addNote(incidentId: number, authorId: number | null, text: string): void {
  insert('incident_notes', { incident_id: incidentId, author_id: authorId, text, at: now() });
}

export function notesOf(incidentId: number): Note[] {
  return select<Note>(
    `SELECT name AS author, text, at FROM incident_notes LEFT JOIN users ON users.id = author_id
     WHERE incident_id = ? ORDER BY incident_notes.id`,
    incidentId,
  );
}
