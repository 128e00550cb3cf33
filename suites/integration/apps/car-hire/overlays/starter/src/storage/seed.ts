import type { Branch, Category } from '../domain/fleet.ts';
import { Money } from '../domain/money.ts';
import { YEAR_MS } from '../domain/period.ts';
import type { Context } from '../services/context.ts';
import { hashPassword } from '../services/passwords.ts';

const BRANCHES: readonly Branch[] = [
  { code: 'CTU', name: 'Tianfu Airport', address: 'Terminal 2, level B1', hours: '06:00 to 24:00' },
  { code: 'EST', name: 'Chengdu East Station', address: '333 Qionglaishan Road', hours: '07:00 to 22:00' },
  { code: 'DJY', name: 'Dujiangyan', address: '41 Qingcheng Road', hours: '08:00 to 19:00' },
];

type Car = [
  plate: string,
  model: string,
  category: Category,
  seats: number,
  branch: string,
  rateYuan: number,
  depositYuan: number,
];

const CARS: readonly Car[] = [
  ['A-3K218', 'Honda Fit', 'city', 4, 'EST', 148, 1500],
  ['A-7M904', 'Volkswagen Polo', 'city', 4, 'DJY', 139, 1500],
  ['A-2D551', 'Toyota Camry', 'saloon', 5, 'CTU', 268, 3000],
  ['A-9P067', 'Geely Preface', 'saloon', 5, 'EST', 219, 2500],
  ['A-5T730', 'Haval H6', 'suv', 5, 'DJY', 289, 3000],
  ['A-8R412', 'Tank 300', 'suv', 5, 'CTU', 459, 5000],
  ['A-1V886', 'Buick GL8', 'van', 7, 'CTU', 498, 5000],
  ['A-6X009', 'Hongqi H9', 'prestige', 5, 'CTU', 880, 10_000],
];

const CUSTOMERS = [
  { email: 'lan@example.com', name: 'Zhou Lan', yearsDriving: 9 },
  { email: 'wei@example.com', name: 'Gao Wei', yearsDriving: 4 },
  { email: 'tao@example.com', name: 'Lin Tao', yearsDriving: 1 },
];

export function seedIfEmpty({ store, clock, repositories }: Context): void {
  const { fleet, people } = repositories;
  if (fleet.branches().length > 0) return;
  const passwordHash = hashPassword('open-road');
  store.atomically(() => {
    for (const branch of BRANCHES) fleet.addBranch(branch);
    for (const [plate, model, category, seats, branchCode, rateYuan, depositYuan] of CARS) {
      fleet.addVehicle({
        plate,
        model,
        category,
        seats,
        branchCode,
        dailyRate: Money.fromFen(rateYuan * 100),
        deposit: Money.fromFen(depositYuan * 100),
        odometerKm: 12_000,
      });
    }
    people.add({ email: 'desk@example.com', name: 'He Min', role: 'staff' }, passwordHash);
    for (const { email, name, yearsDriving } of CUSTOMERS) {
      const { id } = people.add({ email, name, role: 'customer' }, passwordHash);
      people.saveLicence(id, {
        number: `51010000000${id}`,
        issuedAt: clock.now() - yearsDriving * YEAR_MS,
        expiresAt: clock.now() + 5 * YEAR_MS,
        isVerified: true,
      });
    }
  });
}
