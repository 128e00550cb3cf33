// What the simulator, the page's script and the Stripe.js stand-in say to each other.

export interface PageError {
  /** The id of the control that the message goes beside. */
  control: string;
  message: string;
}

export interface Outcome {
  errors: PageError[];
  /** Where the buyer must pass 3D Secure. */
  bankUrl?: string;
  finish?: { destination: string | null };
}

export interface Answer extends Outcome {
  /** The page as it now stands. */
  content: string;
}

/** From a frame to the window that holds it. */
export type FrameMessage =
  | { kind: 'height'; pixels: number }
  | { kind: 'finish'; destination: string | null }
  | { kind: 'back-from-bank' };
