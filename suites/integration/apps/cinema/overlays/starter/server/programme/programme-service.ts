import type { Clock } from '../clock.ts';
import { found } from '../problem.ts';
import type { Store } from '../store/store.ts';

export interface Film {
  id: number;
  title: string;
  minutes: number;
  synopsis: string;
}

export interface Screening {
  id: number;
  filmId: number;
  hall: string;
  startsAt: number;
  seatsPerRow: number;
  /** The price of one seat in each row, from row A. */
  rowPricesFen: number[];
  pointsRate: number;
}

type ScreeningRow = Omit<Screening, 'rowPricesFen'> & { rowPrices: string };

const SELECT_SCREENINGS = `
  SELECT id, film_id AS filmId, hall, starts_at AS startsAt, seats_per_row AS seatsPerRow,
    row_prices_fen AS rowPrices, points_rate AS pointsRate
  FROM screenings`;

function toScreening({ rowPrices, ...row }: ScreeningRow): Screening {
  return { ...row, rowPricesFen: JSON.parse(rowPrices) };
}

export class ProgrammeService {
  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {}

  films(): Film[] {
    return this.store.many<Film>('SELECT * FROM films ORDER BY id');
  }

  film(id: number): Film {
    return found(this.store.one<Film>('SELECT * FROM films WHERE id = ?', id), 'film');
  }

  addFilm({ title, minutes, synopsis }: Omit<Film, 'id'>): Film {
    const sql = 'INSERT INTO films (title, minutes, synopsis) VALUES (?, ?, ?)';
    return this.film(this.store.write(sql, title, minutes, synopsis));
  }

  upcoming(film: Film): Screening[] {
    const sql = `${SELECT_SCREENINGS} WHERE film_id = ? AND starts_at > ? ORDER BY starts_at`;
    return this.store.many<ScreeningRow>(sql, film.id, this.clock.now()).map(toScreening);
  }

  screening(id: number): Screening {
    return toScreening(
      found(this.store.one<ScreeningRow>(`${SELECT_SCREENINGS} WHERE id = ?`, id), 'screening'),
    );
  }

  addScreening(screening: Omit<Screening, 'id'>): Screening {
    const id = this.store.write(
      `INSERT INTO screenings (film_id, hall, starts_at, seats_per_row, row_prices_fen, points_rate)
       VALUES (?, ?, ?, ?, ?, ?)`,
      this.film(screening.filmId).id,
      screening.hall,
      screening.startsAt,
      screening.seatsPerRow,
      JSON.stringify(screening.rowPricesFen),
      screening.pointsRate,
    );
    return this.screening(id);
  }
}
