import { createUser } from './modules/accounts/users.ts';
import { acknowledge, openIncident, resolve } from './modules/incidents/incidents.ts';
import { openInvoiceOf } from './modules/invoices/invoices.ts';
import { recordTransfer } from './modules/invoices/transfers.ts';
import { addMember } from './modules/roles/memberships.ts';
import { createRota } from './modules/rotas/rotas.ts';
import { changeSubscription } from './modules/subscriptions/subscriptions.ts';
import { createTeam } from './modules/teams/teams.ts';
import { atomically, selectOne } from './platform/db.ts';

const PASSWORD = 'night-owl-42';

export function seedIfEmpty(): void {
  if (selectOne('SELECT id FROM users LIMIT 1')) return;
  atomically(() => {
    const staff = createUser(
      { email: 'staff@nightbell.example', name: 'Nightbell Support', password: PASSWORD },
      true,
    );
    const lin = createUser({ email: 'lin@harbour.example', name: 'Lin Yue', password: PASSWORD });
    const omar = createUser({ email: 'omar@harbour.example', name: 'Omar Haddad', password: PASSWORD });
    const mei = createUser({ email: 'mei@harbour.example', name: 'Zhao Mei', password: PASSWORD });

    const team = createTeam(lin, { slug: 'harbour', name: 'Harbour Logistics' });
    addMember(team.id, omar.id, 'manager');
    addMember(team.id, mei.id, 'responder');
    changeSubscription(team.id, lin.id, { plan: 'crew', seats: 5 });
    const invoice = openInvoiceOf(team.id);
    if (invoice) recordTransfer(invoice.number, staff.id, 'ICBC 88213');

    const rota = createRota(team.id, lin.id, {
      name: 'Platform',
      shiftDays: 7,
      userIds: [omar.id, mei.id, lin.id],
    });
    createRota(team.id, lin.id, { name: 'Warehouse scanners', shiftDays: 1, userIds: [mei.id, omar.id] });
    const outage = openIncident(rota, { title: 'Tracking API answers 502', urgency: 'high' });
    resolve(outage, omar.id);
    const disk = openIncident(rota, { title: 'Disk 85% full on db-2', urgency: 'low' });
    acknowledge(disk, mei.id);
  });
}
