import type { ItemOrigin } from '../contract/grade.js';

export function describeOrigin({ draftedBy, acceptedBy, acceptedAt, edited }: ItemOrigin): string {
  const day = acceptedAt.replace(/T.*/, '');
  return `drafted by ${draftedBy}, ${edited ? 'edited, and ' : ''}accepted by ${acceptedBy} on ${day}`;
}
