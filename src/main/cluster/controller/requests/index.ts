import type { Handler } from '../../requests/handler.ts';
import type { Controller } from '../controller.ts';
import { alterConfigs, incrementalAlterConfigs } from './alter-configs.ts';
import { alterPartition } from './alter-partition.ts';
import { allocateProducerIds, brokerHeartbeat, metadataFetch, registerBroker } from './brokers.ts';
import { createPartitions } from './create-partitions.ts';
import { createTopics } from './create-topics.ts';
import { deleteTopics } from './delete-topics.ts';
import { electLeaders } from './elect-leaders.ts';
import { alterPartitionReassignments, listPartitionReassignments } from './reassignments.ts';

/** What clients may ask of any broker, which passes it on. */
export const FORWARDED_HANDLERS: readonly Handler<Controller>[] = [
  createTopics,
  deleteTopics,
  createPartitions,
  alterConfigs,
  incrementalAlterConfigs,
  electLeaders,
  alterPartitionReassignments,
  listPartitionReassignments,
];

export const CONTROLLER_HANDLERS: readonly Handler<Controller>[] = [
  ...FORWARDED_HANDLERS,
  registerBroker,
  brokerHeartbeat,
  metadataFetch,
  alterPartition,
  allocateProducerIds,
];
