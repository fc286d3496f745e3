import type { Command } from 'commander';
import { commaList, wholeNumber } from '../arguments.ts';
import { applies } from '../running-cluster.ts';

export function define(command: Command): void {
  const onTopic = (name: string, meaning: string): Command =>
    command.command(name).description(meaning).argument('<topic>');
  const onPartition = (name: string, meaning: string): Command =>
    onTopic(name, meaning).argument('<partition>', 'its number', wholeNumber);

  applies(
    onPartition('reassign', 'start to move a partition').argument(
      '<brokers>',
      'as in 2,0,1, with the preferred leader first',
      (text) => commaList(text).map(wholeNumber),
    ),
    (topic: string, partition: number, replicas: number[]) => ({
      type: 'topic.reassign',
      topic,
      partition,
      replicas,
    }),
  );
  applies(
    onTopic('replicate', "start to change a topic's replication factor").argument(
      '<factor>',
      'replicas of each partition',
      wholeNumber,
    ),
    (topic: string, replicationFactor: number) => ({
      type: 'topic.set-replication-factor',
      topic,
      replicationFactor,
    }),
  );
  applies(
    onTopic('elect', 'elect the preferred leader')
      .argument('[partition]', 'by default, each that needs an election', wholeNumber)
      .option('--unclean', 'where there is no leader, elect any live replica, which can lose records'),
    (topic: string, partition: number | undefined, { unclean }: { unclean?: true }) => ({
      type: 'topic.elect',
      topic,
      partition,
      election: unclean ? 'unclean' : 'preferred',
    }),
  );
  applies(
    onPartition('rebuild', "set a damaged replica's files aside, and copy it from the leader").argument(
      '<broker>',
      'the broker that holds it',
      wholeNumber,
    ),
    (topic: string, partition: number, nodeId: number) => ({
      type: 'replica.rebuild',
      topic,
      partition,
      nodeId,
    }),
  );
}
