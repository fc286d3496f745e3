import type { Command } from 'commander';
import { commaList, wholeNumber } from '../../tools/support/arguments.ts';
import { applies } from '../support/running-cluster.ts';

export function define(command: Command): void {
  const onTopic = (name: string, meaning: string): Command =>
    command.command(name).description(meaning).argument('<topic>');
  const onPartition = (name: string, meaning: string): Command =>
    onTopic(name, meaning).argument('<partition>', 'its number', wholeNumber);

  const reassign = onPartition('reassign', 'start to move a partition');
  reassign.argument('<brokers>', 'as in 2,0,1, with the preferred leader first', brokerIds);
  applies(reassign, (topic: string, partition: number, replicas: number[]) => {
    return { type: 'topic.reassign', topic, partition, replicas };
  });

  const replicate = onTopic('replicate', "start to change a topic's replication factor");
  replicate.argument('<factor>', 'replicas of each partition', wholeNumber);
  applies(replicate, (topic: string, replicationFactor: number) => {
    return { type: 'topic.set-replication-factor', topic, replicationFactor };
  });

  const elect = onTopic('elect', 'elect the preferred leader');
  elect.argument('[partition]', 'by default, each that needs an election', wholeNumber);
  elect.option('--unclean', 'where there is no leader, elect any live replica, which can lose records');
  applies(elect, (topic: string, partition: number | undefined, { unclean }: { unclean?: true }) => {
    return { type: 'topic.elect', topic, partition, election: unclean ? 'unclean' : 'preferred' };
  });

  const rebuild = onPartition('rebuild', "set a damaged replica's files aside, and copy it from the leader");
  rebuild.argument('<broker>', 'the broker that holds it', wholeNumber);
  applies(rebuild, (topic: string, partition: number, nodeId: number) => {
    return { type: 'replica.rebuild', topic, partition, nodeId };
  });
}

const brokerIds = (text: string): number[] => commaList(text).map(wholeNumber);
