import { NODE_STATE_WORDS } from '../cluster/state-words.ts';
import type { BrokerStatus, ClusterStatus, PartitionStatus } from '../cluster/status.ts';
import { labelFault } from '../faults/wording.ts';
import { formatCount } from '../format.ts';
import { partitionName } from '../topic-partition.ts';
import type { Language } from '../words.ts';
import { markup, table, type Markup } from './html.ts';
import { REPORT_WORDS } from './words.ts';

/** Those in trouble come first, so that a large cluster's report still shows them. */
const SHOWN_PARTITIONS = 120;

type Named = PartitionStatus & { name: string };

const isSound = ({ leader, isr, replicas }: PartitionStatus): boolean =>
  leader !== -1 && isr.length === replicas.length;

/** The racks with their brokers and replicas, the faults in force, and the controller's view of each partition. */
export function picture(cluster: ClusterStatus, language: Language): Markup {
  const t = REPORT_WORDS[language];
  const all = cluster.topics
    .filter(({ internal }) => !internal)
    .flatMap(({ name: topic, partitions }) =>
      partitions.map((each) => ({ ...each, name: partitionName({ topic, partition: each.partition }) })),
    );
  const kept = new Set(all.toSorted((a, b) => +isSound(a) - +isSound(b)).slice(0, SHOWN_PARTITIONS));
  const shown = all.filter((each) => kept.has(each));
  const racks = [...Map.groupBy(cluster.brokers, ({ rack }) => rack)].map(
    ([rack, brokers]) =>
      markup`<div class="rack"><h3 class="soft">${t.rack(rack)}</h3>${brokers.map((each) => broker(each, shown, language))}</div>`,
  );
  const rows = shown.map(
    (each) =>
      markup`<tr class="${!isSound(each) && 'bad'}"><td><code>${each.name}</code><td>${each.leader === -1 ? t.none : each.leader}<td>${each.leaderEpoch}
<td>${each.replicas.join(', ')}<td>${each.isr.join(', ') || t.none}<td>${formatCount(each.highWatermark)}`,
  );
  const faults = cluster.faults.map((fault) => markup`<li>${labelFault(fault, language)}`);
  const { id, epoch } = cluster.controller;
  return markup`<p class="soft">${id === -1 ? t.noController : t.controller(id, epoch)} ${t.legend}</p>
<div class="racks">${racks}</div>
${faults.length > 0 && markup`<h3>${t.faults}</h3><ul class="bad">${faults}</ul>`}
${rows.length > 0 && markup`<h3>${t.partitions}</h3>${table(t.partitionColumns, rows)}`}
${all.length > shown.length && markup`<p class="soft">${t.morePartitions(all.length - shown.length)}</p>`}`;
}

function broker(
  { id, state, fenced }: BrokerStatus,
  partitions: readonly Named[],
  language: Language,
): Markup {
  const t = REPORT_WORDS[language];
  const isWell = state === 'running' && !fenced;
  const replicas = partitions
    .filter(({ replicas }) => replicas.includes(id))
    .map(({ name, leader, isr, logs }) => {
      const role = leader === id ? 'leader' : isr.includes(id) ? 'follower' : 'behind';
      const logEnd = formatCount(logs.find(({ brokerId }) => brokerId === id)?.logEndOffset);
      return markup`<li class="${role}"><code>${name}</code><span>${t.roles[role]}</span><b>${logEnd}</b>`;
    });
  return markup`<div class="broker ${!isWell && 'down'}"><header><b>Broker ${id}</b>
<span class="${isWell ? 'good' : 'bad'}">${NODE_STATE_WORDS[language][state]}${fenced && ` · ${t.fenced}`}</span></header>
<ul class="replicas">${replicas}</ul></div>`;
}
