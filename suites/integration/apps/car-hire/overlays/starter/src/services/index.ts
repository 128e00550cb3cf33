import { AccountService } from './account-service.ts';
import { BillingService } from './billing-service.ts';
import { BookingService } from './booking-service.ts';
import type { Context } from './context.ts';
import { DepositService } from './deposit-service.ts';
import { FleetService } from './fleet-service.ts';
import { HandoverService } from './handover-service.ts';
import { HousekeepingService } from './housekeeping-service.ts';
import { ReportService } from './report-service.ts';
import { SettlementService } from './settlement-service.ts';
import { WorkshopService } from './workshop-service.ts';

export type Services = ReturnType<typeof createServices>;

export function createServices(context: Context) {
  const fleet = new FleetService(context);
  const deposits = new DepositService(context);
  const settlements = new SettlementService(context);
  const housekeeping = new HousekeepingService(context, settlements);
  return {
    clock: context.clock,
    accounts: new AccountService(context),
    billing: new BillingService(context, settlements),
    bookings: new BookingService(context, fleet, settlements),
    deposits,
    fleet,
    handovers: new HandoverService(context),
    housekeeping,
    reports: new ReportService(context),
    settlements,
    workshop: new WorkshopService(context, fleet),
  };
}
