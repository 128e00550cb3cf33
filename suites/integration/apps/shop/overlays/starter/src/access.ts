import type { Request } from 'express';
import { findSessionUser, type User } from './accounts.ts';
import { HttpError } from './http-error.ts';
import { getOrder, type Order } from './orders/order.ts';

export function sessionToken(request: Request): string {
  return /(?:^|;\s*)session=(\w+)/.exec(request.headers.cookie ?? '')?.[1] ?? '';
}

export function currentUser(request: Request): User | undefined {
  return findSessionUser(sessionToken(request));
}

export function requireUser(request: Request): User {
  const user = currentUser(request);
  if (!user) throw new HttpError(401, 'Please log in.');
  return user;
}

export function requireStaff(request: Request): void {
  if (requireUser(request).role !== 'staff') throw new HttpError(403, 'This is for staff only.');
}

/** The order named in the path, for its owner or for staff. To anyone else it does not exist. */
export function requireOwnOrder(request: Request<{ number: string }>): Order {
  const user = requireUser(request);
  const order = getOrder(request.params.number);
  if (order.userId !== user.id && user.role !== 'staff') throw new HttpError(404, 'There is no such order.');
  return order;
}
