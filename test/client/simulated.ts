import { SimCluster, type SimOptions } from '../support/sim-cluster.ts';
import { Bench } from './bench.ts';

/** A simulated cluster, and a bench whose topic and group are named `t`. */
export function simulate(options?: SimOptions) {
  const sim = new SimCluster(options);
  return { sim, bench: new Bench('t', sim.bootstrap, (name) => sim.client(name)) };
}
