import type { Member } from '../members/member-service.ts';
import { Problem } from '../problem.ts';
import type { Store } from '../store/store.ts';
import type { Film } from './programme-service.ts';

export interface Review {
  stars: number;
  comment: string;
}

export class ReviewService {
  constructor(private readonly store: Store) {}

  of(film: Film): (Review & { author: string })[] {
    return this.store.many(
      'SELECT name AS author, stars, comment FROM reviews JOIN members ON id = member_id WHERE film_id = ?',
      film.id,
    );
  }

  /** A second review replaces the first. */
  write(member: Member, film: Film, { stars, comment }: Review): void {
    const visit = this.store.one(
      `SELECT 1 FROM bookings JOIN screenings ON screenings.id = screening_id
       WHERE member_id = ? AND film_id = ? AND status = 'admitted'`,
      member.id,
      film.id,
    );
    if (!visit) throw new Problem(403, 'Only members who have seen a film can review it.');
    this.store.write(
      'INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?)',
      film.id,
      member.id,
      stars,
      comment,
    );
  }
}
