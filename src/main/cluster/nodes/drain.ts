import { partitionName } from '../../../shared/topic-partition.ts';
import { UserError } from '../../../shared/user-error.ts';
import { NO_LEADER } from '../../storage/metadata-records.ts';
import type { Controller } from '../controller/controller.ts';
import { without } from '../controller/partition-change.ts';
import { reassignment } from '../controller/reassignment.ts';
import type { MetadataImage } from '../metadata/image.ts';

export const holdsReplicas = (image: MetadataImage, brokerId: number): boolean =>
  allReplicas(image).some((id) => id === brokerId);

const allReplicas = (image: MetadataImage) =>
  image.topics.values().flatMap(({ partitions }) => partitions.flatMap(({ replicas }) => replicas));

/** Starts moving every replica off a broker, each to a rack that its partition lacks if there is one. */
export function drainBroker(controller: Controller, brokerId: number): void {
  const { image } = controller;
  const others = image.liveBrokers().filter(({ id }) => id !== brokerId);
  const loads = new Map<number, number>();
  const loadOf = (id: number): number => loads.get(id) ?? 0;
  const count = (id: number): void => void loads.set(id, loadOf(id) + 1);
  allReplicas(image).forEach(count);

  const replacementIn = (target: readonly number[], topic: string): number => {
    const racks = without(target, [brokerId]).map((id) => image.brokers.get(id)?.rack);
    const isTaken = (rack: string): number => Number(racks.includes(rack));
    const [best] = others
      .filter(({ id }) => !target.includes(id))
      .sort((a, b) => isTaken(a.rack) - isTaken(b.rack) || loadOf(a.id) - loadOf(b.id));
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
    change.changeEach((state, topic, partition) => {
      const target = without(state.replicas, state.removingReplicas);
      if (!target.includes(brokerId)) return false;
      if (state.leader === NO_LEADER) {
        throw new UserError(
          `${partitionName({ topic: topic.name, partition })} has no leader to copy broker ${brokerId}'s replica from. ` +
            'Start a broker that can lead it, or delete the topic.',
        );
      }
      return reassignment(state, target.with(target.indexOf(brokerId), replacementIn(target, topic.name)));
    }),
  );
}
