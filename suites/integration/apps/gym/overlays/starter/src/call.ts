import type { Member } from './club/members.ts';

export interface OpenCall {
  params: unknown;
  caller: Member | undefined;
  signIn(memberId: number): void;
}

/** A call from someone who is signed in. */
export interface Call {
  params: unknown;
  caller: Member;
}

export type UseCase<Input = Call> = (call: Input) => object | Promise<object>;

/** Ends a call with a message that the caller may read. */
export class Refusal extends Error {
  readonly status: 400 | 401 | 403 | 404 | 409 | 502 | 503;

  constructor(status: Refusal['status'], message: string) {
    super(message);
    this.status = status;
  }
}

export function forMembers(useCase: UseCase): UseCase<OpenCall> {
  return ({ params, caller }) => {
    if (!caller) throw new Refusal(401, 'Please sign in.');
    return useCase({ params, caller });
  };
}

export function forDesk(useCase: UseCase): UseCase<OpenCall> {
  return forMembers((call) => {
    if (call.caller.role !== 'desk') throw new Refusal(403, 'Only the desk can do that.');
    return useCase(call);
  });
}
