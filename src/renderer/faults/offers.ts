import type { Offer, Parameter, Target } from '../../shared/faults/declaration.ts';
import { KIND_BY_TYPE, type Fault } from '../../shared/faults/fault.ts';

export interface FaultOffer extends Offer {
  type: Fault['type'];
  /** The parameters that are left to the user. Choices are preset. */
  asks: [field: string, parameter: Parameter][];
}

/** What the page offers on these targets, in the order of the table of kinds. */
export function offersOn(...targets: Target[]): FaultOffer[] {
  return Object.values(KIND_BY_TYPE)
    .filter(({ on }) => targets.includes(on))
    .flatMap(({ type, parameters, offers }) => {
      const asks = Object.entries(parameters).filter(([, { input }]) => input !== 'choice');
      return offers.map((offer) => ({ ...offer, type, asks }));
    });
}
