import type { Impairment } from '../../../shared/faults/declaration.ts';
import type { Faults } from '../faults.ts';
import type { BrokerNode } from './broker-node.ts';

const SWITCHES: Record<Impairment, (node: BrokerNode, isInForce: boolean) => void> = {
  'disk-full': ({ disk }, isInForce) => (disk.full = isInForce),
};

/** Brings a broker's machine into the state that the faults in force ask for. */
export function impair(node: BrokerNode, faults: Faults): void {
  for (const impairment of Object.keys(SWITCHES) as Impairment[])
    SWITCHES[impairment](node, faults.impairs(node.id, impairment));
}
