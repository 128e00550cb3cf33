import { forDesk, forMembers, type OpenCall, type UseCase } from './call.ts';
import { runChores } from './chores.ts';
import { addClass } from './use-cases/add-class.ts';
import { addPlan } from './use-cases/add-plan.ts';
import { amendEnrolment } from './use-cases/amend-enrolment.ts';
import { bookClass } from './use-cases/book-class.ts';
import { checkEnrolment } from './use-cases/check-enrolment.ts';
import { checkIn } from './use-cases/check-in.ts';
import { freezeMembership } from './use-cases/freeze-membership.ts';
import { giveDays } from './use-cases/give-days.ts';
import { joinClub } from './use-cases/join-club.ts';
import { listEnrolments } from './use-cases/list-enrolments.ts';
import { listPlans } from './use-cases/list-plans.ts';
import { listTrainers } from './use-cases/list-trainers.ts';
import { payEnrolment } from './use-cases/pay-enrolment.ts';
import { placeEnrolment } from './use-cases/place-enrolment.ts';
import { refundEnrolment } from './use-cases/refund-enrolment.ts';
import { showCard } from './use-cases/show-card.ts';
import { showEnrolment } from './use-cases/show-enrolment.ts';
import { showTimetable } from './use-cases/show-timetable.ts';
import { signInMember } from './use-cases/sign-in-member.ts';
import { takeCash } from './use-cases/take-cash.ts';
import { withdrawDays } from './use-cases/withdraw-days.ts';
import { withdrawEnrolment } from './use-cases/withdraw-enrolment.ts';

export const procedures = new Map<string, UseCase<OpenCall>>([
  ['member.join', joinClub],
  ['member.signIn', signInMember],
  ['member.card', forMembers(showCard)],
  ['member.freeze', forMembers(freezeMembership)],
  ['plan.list', listPlans],
  ['trainer.list', listTrainers],
  ['class.timetable', forMembers(showTimetable)],
  ['class.book', forMembers(bookClass)],
  ['enrolment.place', forMembers(placeEnrolment)],
  ['enrolment.show', forMembers(showEnrolment)],
  ['enrolment.amend', forMembers(amendEnrolment)],
  ['enrolment.withdraw', forMembers(withdrawEnrolment)],
  ['enrolment.pay', forMembers(payEnrolment)],
  ['enrolment.check', forMembers(checkEnrolment)],
  ['enrolment.refund', forMembers(refundEnrolment)],
  ['desk.enrolments', forDesk(listEnrolments)],
  ['desk.takeCash', forDesk(takeCash)],
  ['desk.giveDays', forDesk(giveDays)],
  ['desk.withdrawDays', forDesk(withdrawDays)],
  ['desk.addPlan', forDesk(addPlan)],
  ['desk.addClass', forDesk(addClass)],
  ['desk.runChores', forDesk(runChores)],
  ['door.checkIn', forDesk(checkIn)],
]);
