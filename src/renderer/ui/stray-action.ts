import { useAction } from './use-action.ts';

/** For work that has no control to stand beside, so that the frame shows its refusal. */
export const strayAction = useAction();

/** Shows how work failed whose dialog was closed first: a stopped import, say, has sent some of its records. */
export async function followUp(work: Promise<unknown>): Promise<void> {
  try {
    await work;
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    if (message !== 'Cancelled.') await strayAction.run(() => work);
  }
}
