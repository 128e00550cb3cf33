import type { WorkshopVisit } from '../domain/fleet.ts';
import { Money } from '../domain/money.ts';
import type { Period } from '../domain/period.ts';
import type { Value } from '../storage/store.ts';
import { Repository } from './repository.ts';

interface VisitRow {
  id: number;
  plate: string;
  work: string;
  starts_at: number;
  ends_at: number;
  cost_fen: number | null;
}

export class WorkshopRepository extends Repository {
  add(plate: string, work: string, period: Period): WorkshopVisit {
    const row = { plate, work, starts_at: period.startsAt, ends_at: period.endsAt };
    const id = this.store.insert('workshop_visits', row);
    return { id, plate, work, startsAt: period.startsAt, endsAt: period.endsAt, cost: undefined };
  }

  unfinished(): WorkshopVisit[] {
    return this.#where('cost_fen IS NULL');
  }

  finished(): WorkshopVisit[] {
    return this.#where('cost_fen IS NOT NULL');
  }

  blocking(plate: string, { startsAt, endsAt }: Period): WorkshopVisit[] {
    return this.#where(
      'plate = ? AND cost_fen IS NULL AND starts_at < ? AND ends_at > ?',
      plate,
      endsAt,
      startsAt,
    );
  }

  finish(id: number, cost: Money): void {
    this.store.change('UPDATE workshop_visits SET cost_fen = ? WHERE id = ?', cost.fen, id);
  }

  #where(condition: string, ...values: Value[]): WorkshopVisit[] {
    const sql = `SELECT * FROM workshop_visits WHERE ${condition} ORDER BY starts_at`;
    return this.store.select<VisitRow>(sql, ...values).map((row) => ({
      id: row.id,
      plate: row.plate,
      work: row.work,
      startsAt: row.starts_at,
      endsAt: row.ends_at,
      cost: row.cost_fen === null ? undefined : Money.fromFen(row.cost_fen),
    }));
  }
}
