import { hashPin } from '../club/members.ts';
import { grantDays } from '../club/membership.ts';
import { currentTime, DAY, HOUR } from '../time.ts';
import { atomically, insert, selectOne } from './sql.ts';

const PLANS = [
  { name: 'Taster week', days: 7, price_yuan: 39.9, joining_yuan: 0 },
  { name: 'Monthly', days: 30, price_yuan: 199.9, joining_yuan: 49.9 },
  { name: 'Quarterly', days: 90, price_yuan: 528, joining_yuan: 19.9 },
];

const TRAINERS = [
  { name: 'Lu Wen', speciality: 'Olympic lifting', teaches: 'Barbell basics' },
  { name: 'Priya Nair', speciality: 'Mobility and yoga', teaches: 'Slow flow' },
  { name: 'Gao Feng', speciality: 'Rowing and endurance', teaches: 'Row 45' },
];

export function seedIfEmpty(): void {
  if (selectOne('SELECT 1 FROM members')) return;
  atomically(() => {
    insert('members', {
      phone: '13800000000',
      name: 'Front desk',
      pin_hash: hashPin('246810'),
      role: 'desk',
    });
    const memberId = insert('members', {
      phone: '13800000001',
      name: 'Shen Yi',
      pin_hash: hashPin('246810'),
    });
    grantDays({ memberId, reason: 'goodwill', days: 14 });
    for (const plan of PLANS) insert('plans', plan);

    const thisHour = Math.floor(currentTime() / HOUR) * HOUR;
    for (const [index, { teaches, ...trainer }] of TRAINERS.entries()) {
      const trainerId = insert('trainers', trainer);
      for (const daysAhead of [index + 1, index + 4]) {
        const startsAt = thisHour + daysAhead * DAY;
        insert('classes', { title: teaches, trainer_id: trainerId, starts_at: startsAt, places: 12 });
      }
    }
  });
}
