import { z } from 'zod';
import { type Call, Refusal } from '../call.ts';
import { select, selectOne } from '../store/sql.ts';
import { currentTime, MINUTE } from '../time.ts';
import type { Grant } from './membership.ts';
import { getPlan } from './plans.ts';

/** How long an enrolment waits to be paid. */
export const TIME_TO_PAY = 45 * MINUTE;

/** A member's request for some terms of a plan. */
export interface Enrolment {
  id: number;
  ref: string;
  member_id: number;
  plan_id: number;
  terms: number;
  days: number;
  joining_yuan: number;
  fee_yuan: number;
  paid_yuan: number;
  paid_by: string | null;
  refunded_yuan: number;
  out_trade_no: string | null;
  status: 'due' | 'enrolled' | 'withdrawn' | 'lapsed' | 'refunded';
  placed_at: number;
}

export function getEnrolment(id: number): Enrolment {
  const enrolment = selectOne<Enrolment>('SELECT * FROM enrolments WHERE id = ?', id);
  if (!enrolment) throw new Error(`Enrolment ${id} is missing.`);
  return enrolment;
}

/** The enrolment that the call names, if it is the caller's own or the caller is the desk. */
export function enrolmentIn({ params, caller }: Call): Enrolment {
  const { ref } = z.object({ ref: z.string() }).parse(params);
  const enrolment = selectOne<Enrolment>('SELECT * FROM enrolments WHERE ref = ?', ref);
  if (enrolment && (enrolment.member_id === caller.id || caller.role === 'desk')) return enrolment;
  throw new Refusal(404, 'There is no such enrolment.');
}

export function isPayable(enrolment: Enrolment): boolean {
  return enrolment.status === 'due' && currentTime() < enrolment.placed_at + TIME_TO_PAY;
}

export function requirePayable(enrolment: Enrolment): Enrolment {
  if (!isPayable(enrolment)) throw new Refusal(409, 'This enrolment is no longer waiting for payment.');
  return enrolment;
}

export function presentEnrolment(id: number): object {
  const enrolment = getEnrolment(id);
  const grants = select<Grant>(
    'SELECT * FROM grants WHERE enrolment_id = ? AND member_id = ? AND revoked_at IS NULL',
    id,
    enrolment.member_id,
  );
  return {
    ref: enrolment.ref,
    plan: getPlan(enrolment.plan_id).name,
    terms: enrolment.terms,
    days: enrolment.days,
    status: enrolment.status,
    joiningYuan: enrolment.joining_yuan,
    feeYuan: enrolment.fee_yuan,
    paidYuan: enrolment.paid_yuan,
    paidBy: enrolment.paid_by,
    refundedYuan: enrolment.refunded_yuan,
    grants: grants.map(({ reason, days }) => ({ reason, days })),
  };
}
