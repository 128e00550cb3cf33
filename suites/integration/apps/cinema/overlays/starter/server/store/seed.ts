import { type Clock, HOUR_MS } from '../clock.ts';
import type { MemberService } from '../members/member-service.ts';
import type { ProgrammeService } from '../programme/programme-service.ts';

const PIN = '246810';

const FILMS = [
  { title: 'The Last Ferry', minutes: 118, synopsis: 'A night crossing, and a passenger nobody saw board.' },
  { title: 'Kites over Weifang', minutes: 96, synopsis: 'Two rival workshops have one spring to save.' },
  {
    title: 'Orbit of Small Things',
    minutes: 131,
    synopsis: 'A repair crew finds a garden on a dead station.',
  },
];

export function seed(members: MemberService, programme: ProgrammeService, clock: Clock): void {
  members.enrol('13800000001', 'Lin', PIN, 'member');
  members.enrol('13800000002', 'Bao', PIN, 'member');
  members.enrol('13800000009', 'Front of house', PIN, 'staff');

  const thisHour = Math.floor(clock.now() / HOUR_MS) * HOUR_MS;
  for (const [index, film] of FILMS.entries()) {
    const filmId = programme.addFilm(film).id;
    for (const day of [1, 2]) {
      programme.addScreening({
        filmId,
        hall: `Hall ${index + 1}`,
        startsAt: thisHour + (day * 24 + index) * HOUR_MS,
        seatsPerRow: 8,
        rowPricesFen: [2990, 3990, 3990, 4550, 4550, 6800],
        pointsRate: day,
      });
    }
  }
}
