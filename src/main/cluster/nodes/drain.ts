import { UserError } from '../../../shared/user-error.ts';
import type { Controller } from '../controller/controller.ts';
import { without } from '../controller/partition-change.ts';
import { reassignment } from '../controller/reassignment.ts';

/** Starts moving every replica off a broker, each to a rack that its partition lacks if there is one. */
export function drainBroker(controller: Controller, brokerId: number): void {
  const { image } = controller;
  const others = image.liveBrokers().filter(({ id }) => id !== brokerId);
  const load = new Map(others.map(({ id }) => [id, 0]));
  const count = (id: number): unknown => load.set(id, (load.get(id) ?? 0) + 1);
  for (const { partitions } of image.topics.values())
    for (const { replicas } of partitions) replicas.forEach(count);

  const replacementIn = (target: readonly number[], topic: string): number => {
    const racks = without(target, [brokerId]).map((id) => image.brokers.get(id)?.rack);
    const [best] = others
      .filter(({ id }) => !target.includes(id))
      .sort(
        (a, b) =>
          Number(racks.includes(a.rack)) - Number(racks.includes(b.rack)) ||
          (load.get(a.id) ?? 0) - (load.get(b.id) ?? 0),
      );
    if (!best) {
      throw new UserError(
        `No running broker can take broker ${brokerId}'s replicas of ${topic}. ` +
          "Add a broker, or lower the topic's replication factor.",
      );
    }
    count(best.id);
    return best.id;
  };

  controller.commit((change) =>
    change.changeEach((state, topic) => {
      const target = without(state.replicas, state.removingReplicas);
      if (!target.includes(brokerId)) return false;
      return reassignment(state, target.with(target.indexOf(brokerId), replacementIn(target, topic.name)));
    }),
  );
}
