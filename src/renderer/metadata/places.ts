import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';

/** Where each kind of fact was kept under ZooKeeper, and where it is kept now. */
export const ADDRESSES = {
  clusterId: ['/cluster/id', 'meta.properties'],
  controller: ['/controller', '__cluster_metadata · LeaderChange'],
  controllerEpoch: ['/controller_epoch', '__cluster_metadata · quorum-state'],
  broker: ['/brokers/ids/[id]', '__cluster_metadata · RegisterBrokerRecord'],
  topic: ['/brokers/topics/[topic]', '__cluster_metadata · TopicRecord'],
  partition: ['/brokers/topics/[topic]/partitions/[n]/state', '__cluster_metadata · PartitionRecord'],
  config: ['/config/[type]/[name]', '__cluster_metadata · ConfigRecord'],
  group: ['/consumers/[group]/ids/[consumer]', '__consumer_offsets'],
  owner: ['/consumers/[group]/owners/[topic]/[n]', '__consumer_offsets'],
  offset: ['/consumers/[group]/offsets/[topic]/[n]', '__consumer_offsets'],
  deletion: ['/admin/delete_topics/[topic]', '__cluster_metadata · RemoveTopicRecord'],
  reassignment: ['/admin/reassign_partitions', '__cluster_metadata · PartitionChangeRecord'],
  producerIds: ['/latest_producer_id_block', '__cluster_metadata · ProducerIdsRecord'],
} as const;

export type Place = keyof typeof ADDRESSES;

export const stories = translated(
  defineWords<Record<Place, [then: string, now: string]>>(
    {
      clusterId: [
        'The first broker to start made it up and wrote it here.',
        "It is chosen when the storage is formatted, and kept in every node's data folder.",
      ],
      controller: [
        'The first broker to create this ephemeral node was the controller. When its session ended, the others raced again.',
        'The active controller is the elected leader of the controller quorum. -1 means that there is none.',
      ],
      controllerEpoch: [
        'Each new controller raised it, and brokers ignored orders from an older epoch.',
        "It is the quorum's leader epoch, and rises with each election.",
      ],
      broker: [
        "An ephemeral node, which vanished when the broker's ZooKeeper session ran out.",
        'The registration stays. Heartbeats renew a session in the memory of the controller, which fences the broker when that runs out. The epoch is new at each registration.',
      ],
      topic: [
        'The tool wrote the replica assignment here, and the controller watched for it.',
        'Only the controller writes it, and brokers fetch it from the metadata log. The id tells a topic from an earlier one of the same name.',
      ],
      partition: [
        'The controller wrote the leader here. Until Kafka 2.7, the leader wrote the ISR by itself.',
        'The controller decides every change, and appends a PartitionChangeRecord. A leader has to ask it to change the ISR.',
      ],
      config: [
        'The tool wrote the settings here, and a note under /config/changes woke the brokers.',
        'One record for each setting that was changed. A broker applies it when it has fetched that far.',
      ],
      group: [
        'Old consumers registered here, watched each other, and each worked out the rebalance alone.',
        'Not in KRaft. Since Kafka 0.9 a broker coordinates each group, and keeps it in this topic.',
      ],
      owner: [
        'A consumer claimed a partition with an ephemeral node. A killed one held it until its session ran out.',
        "Not in KRaft. The group's coordinator stores the assignment with the group.",
      ],
      offset: [
        'Each commit was a write to ZooKeeper, which bore that load badly.',
        'Not in KRaft. A commit is a record in this compacted topic, and names the next offset to read.',
      ],
      deletion: [
        'The topic was only marked for deletion, and stayed until every replica had been removed.',
        'The topic leaves the metadata at once. Listed here are the brokers that still have its folders.',
      ],
      reassignment: [
        'The tool wrote one plan here, and no other could start until it was done.',
        'The partition itself lists the replicas that are being added and removed.',
      ],
      producerIds: [
        'Brokers took blocks of producer ids from this node.',
        'The controller hands out the blocks, and records where the next begins.',
      ],
    },
    {
      clusterId: ['由最先启动的 Broker 生成并写在这里。', '格式化存储时确定，保存在每个节点的数据目录中。'],
      controller: [
        '最先创建这个临时节点的 Broker 成为控制器。它的会话结束后，其余 Broker 重新抢占。',
        '活动控制器是控制器仲裁选出的 Leader。-1 表示当前没有控制器。',
      ],
      controllerEpoch: [
        '每一任新控制器都把它加一，Broker 会忽略旧纪元发来的指令。',
        '它就是仲裁的 Leader 纪元，每次选举都会增加。',
      ],
      broker: [
        '这是一个临时节点，Broker 的 ZooKeeper 会话过期后就会消失。',
        '注册信息会一直保留。心跳为控制器内存中的会话续期，会话过期后控制器会隔离（fence）该 Broker。每次注册都会得到新的纪元。',
      ],
      topic: [
        '命令行工具把副本分配写在这里，控制器通过 watch 感知。',
        '只有控制器能写入，Broker 从元数据日志拉取。id 用来区分先后同名的主题。',
      ],
      partition: [
        '控制器把 Leader 写在这里。Kafka 2.7 之前，ISR 由 Leader 自己写入。',
        '所有变更都由控制器决定，并追加一条 PartitionChangeRecord。Leader 要修改 ISR，必须向控制器申请。',
      ],
      config: [
        '命令行工具把配置写在这里，再通过 /config/changes 下的通知唤醒 Broker。',
        '每项改动过的配置对应一条记录。Broker 拉取到这条记录后生效。',
      ],
      group: [
        '旧版消费者在这里注册、互相 watch，并各自计算再平衡。',
        '不在 KRaft 中。从 Kafka 0.9 起，每个消费者组由一个 Broker 协调，并保存在这个主题里。',
      ],
      owner: [
        '消费者用临时节点占有分区。被强杀的消费者会一直占着，直到会话过期。',
        '不在 KRaft 中。组协调器把分配结果和消费者组保存在一起。',
      ],
      offset: [
        '每次提交都要写一次 ZooKeeper，而它并不擅长这种负载。',
        '不在 KRaft 中。一次提交就是这个压实主题里的一条消息，记录的是下一个要读的偏移量。',
      ],
      deletion: [
        '主题只是被标记为待删除，所有副本都删完才会消失。',
        '主题会立即从元数据中移除。这里列出的是仍留有其目录的 Broker。',
      ],
      reassignment: [
        '命令行工具把一份计划写在这里，它完成之前不能开始另一份。',
        '正在添加和移除的副本直接记录在分区上。',
      ],
      producerIds: ['Broker 从这个节点成块领取生产者 id。', '由控制器成块分发，并记录下一块的起点。'],
    },
  ),
);
