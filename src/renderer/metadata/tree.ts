import type { ControllerView } from '../../shared/cluster/controller-view.ts';
import type { GroupStatus } from '../../shared/cluster/groups.ts';
import type { ClusterStatus, PartitionStatus, TopicStatus } from '../../shared/cluster/status.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import type { Place } from './places.ts';

/** Names and values are Kafka's own, and the same in every language. */
export interface MetadataNode {
  readonly name: string;
  readonly place: Place;
  readonly value: string;
  readonly children: readonly MetadataNode[];
  /** A broker's session runs down all the time, which is no change. */
  readonly sessionLeftMs?: number | null;
}

function node(
  name: string | number,
  place: Place,
  value: string | number = '',
  children: MetadataNode[] = [],
) {
  return { name: String(name), place, value: String(value), children };
}
const folder = (name: string, place: Place, children: MetadataNode[]) => node(name, place, '', children);

/** The cluster's metadata, laid out as ZooKeeper had it. */
export function metadataTree(
  cluster: ClusterStatus,
  groups: readonly GroupStatus[],
  view: ControllerView,
): MetadataNode[] {
  const { controller, topics, deletions } = cluster;
  const pending = deletions.map(({ topic, topicId, stage, brokerIds }) =>
    node(`${topic} (${topicId})`, 'deletion', `${stage} brokers=${brokerIds}`),
  );
  return [
    node('cluster/id', 'clusterId', cluster.clusterId),
    node('controller', 'controller', controller.id),
    node('controller_epoch', 'controllerEpoch', controller.epoch),
    folder('brokers', 'broker', [
      folder('ids', 'broker', brokerNodes(cluster, view)),
      folder('topics', 'topic', topics.map(topicNode)),
    ]),
    folder('config', 'config', [
      folder(
        'topics',
        'config',
        topics.flatMap(({ name, overrides }) => configNodes(name, overrides)),
      ),
      folder(
        'brokers',
        'config',
        Object.entries(view.brokerConfigs).flatMap(([id, own]) => configNodes(id || '<default>', own)),
      ),
    ]),
    folder('consumers', 'group', groups.map(groupNode)),
    folder('admin', 'deletion', [
      folder('delete_topics', 'deletion', pending),
      folder('reassign_partitions', 'reassignment', topics.flatMap(moveNodes)),
    ]),
    node('latest_producer_id_block', 'producerIds', `next=${view.nextProducerId}`),
  ];
}

function brokerNodes({ brokers }: ClusterStatus, view: ControllerView): MetadataNode[] {
  return view.brokers.map(({ id, epoch, fenced, inControlledShutdown, sessionLeftMs }) => {
    const { address = '', rack = '' } = brokers.find((broker) => broker.id === id) ?? {};
    const state = fenced ? 'fenced' : inControlledShutdown ? 'in-controlled-shutdown' : 'unfenced';
    return { ...node(id, 'broker', `${state} epoch=${epoch} rack=${rack} ${address}`), sessionLeftMs };
  });
}

/** A topic that has not changed keeps its identity from state to state, and so its nodes. */
const topicNodes = new WeakMap<TopicStatus, MetadataNode>();

function topicNode(topic: TopicStatus): MetadataNode {
  const { name, id, partitions } = topic;
  const made =
    topicNodes.get(topic) ??
    node(name, 'topic', `id=${id} partitions=${partitions.length}`, partitions.map(partitionNode));
  topicNodes.set(topic, made);
  return made;
}

function partitionNode({
  partition,
  leader,
  leaderEpoch,
  replicas,
  isr,
  elr,
}: PartitionStatus): MetadataNode {
  const state = `leader=${leader} leader_epoch=${leaderEpoch} isr=[${isr}] replicas=[${replicas}]`;
  return node(`partitions/${partition}`, 'partition', elr.length > 0 ? `${state} elr=[${elr}]` : state);
}

function moveNodes({ name, partitions }: TopicStatus): MetadataNode[] {
  return partitions
    .filter(({ addingReplicas, removingReplicas }) => addingReplicas.length + removingReplicas.length > 0)
    .map(({ partition, addingReplicas: adding, removingReplicas: removing }) =>
      node(
        partitionName({ topic: name, partition }),
        'reassignment',
        `adding=[${adding}] removing=[${removing}]`,
      ),
    );
}

function configNodes(name: string, settings: Readonly<Record<string, string>>): MetadataNode[] {
  const children = Object.entries(settings).map(([setting, value]) => node(setting, 'config', value));
  return children.length > 0 ? [folder(name, 'config', children)] : [];
}

function groupNode({
  groupId,
  state,
  generation,
  coordinatorId,
  members,
  offsets,
}: GroupStatus): MetadataNode {
  const owners = members.flatMap(({ memberId, assignment }) =>
    assignment.map(({ topic, partition }) => node(`${topic}/${partition}`, 'owner', memberId)),
  );
  const commits = offsets.map(({ topic, partition, offset }) =>
    node(`${topic}/${partition}`, 'offset', offset),
  );
  return node(groupId, 'group', `${state} generation=${generation} coordinator=${coordinatorId}`, [
    folder(
      'ids',
      'group',
      members.map(({ memberId, clientId }) => node(memberId, 'group', `client.id=${clientId}`)),
    ),
    folder('owners', 'owner', owners),
    folder('offsets', 'offset', commits),
  ]);
}
