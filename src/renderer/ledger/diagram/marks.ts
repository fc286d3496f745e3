import { CircleCheck, Crown, Play, Scissors, TriangleAlert, Zap } from '@lucide/vue';
import type { Component } from 'vue';
import { labelFault } from '../../../shared/faults/wording.ts';
import type { BrokerStep, Handling, Incident, ProducerStep, Step } from '../../../shared/ledger/journey.ts';
import { LEDGER_WORDS } from '../../../shared/ledger/wording.ts';
import { language } from '../../language.ts';
import type { Tone } from '../../ui/tone.ts';
import { t } from './words.ts';

export const LANE_KINDS = ['producer', 'broker', 'consumer', 'group', 'sink'] as const;

export interface Lane {
  readonly kind: (typeof LANE_KINDS)[number];
  readonly name: string;
}

/** An arrow between two lifelines, a note on one, or with neither a band across all. */
export interface Mark {
  readonly text: string;
  readonly from?: Lane | undefined;
  readonly to?: Lane;
  readonly tone?: Tone | undefined;
  readonly icon?: Component | undefined;
  readonly line?: 'reply' | 'broken';
  /** From here on its lifeline is of something that is down, or up again. */
  readonly turns?: 'down' | 'up';
}

const broker = (id: number): Lane => ({ kind: 'broker', name: String(id) });
const client = (name: string): Lane => ({ kind: 'consumer', name });
const produce = (acks: number, attempt = 1): string => t.sent(acks === -1 ? 'all' : String(acks), attempt);

const HANDLING_LOOKS: Partial<Record<Handling, Pick<Mark, 'tone' | 'line'>>> = {
  processed: { tone: 'good' },
  repeated: { tone: 'warn' },
  swallowed: { tone: 'bad', line: 'broken' },
  ignored: { line: 'broken' },
};

export function marksOfStep(step: Step, offset: number): Mark[] {
  switch (step.type) {
    case 'partitioned':
    case 'sent':
    case 'retried':
    case 'reported-sent':
    case 'reported-failed':
      return [producerMark(step)];
    case 'transaction-ended':
      return [{ text: step.committed ? t.transactionCommitted : t.transactionAborted }];
    case 'committed':
    case 'rewound': {
      const [group, text] = [{ kind: 'group', name: step.group } as const, t[step.type](step.offset)];
      return [step.client ? { from: client(step.client), to: group, text } : { from: group, text }];
    }
    default: {
      if ('brokerId' in step) return brokerMarks(step, offset);
      const mark = { from: client(step.consumer), text: t.handled[step.type], ...HANDLING_LOOKS[step.type] };
      const staysInside = step.type === 'polled' || step.type === 'transformed';
      return [staysInside ? mark : { ...mark, to: { kind: 'sink', name: step.group } }];
    }
  }
}

function producerMark(step: ProducerStep): Mark {
  const from = { kind: 'producer', name: step.producer } as const;
  switch (step.type) {
    case 'partitioned':
      return { from, text: t.partitioned[step.choice] };
    case 'sent':
      return { from, to: broker(step.brokerId), text: produce(step.acks, step.attempt) };
    case 'retried':
      return { from, text: t.retried(step.code), tone: 'warn', icon: TriangleAlert };
    case 'reported-failed':
      return { from, text: t.reportedFailed(step.code), tone: 'bad', icon: TriangleAlert };
    case 'reported-sent':
      return { from, text: t.reportedSent };
  }
}

function brokerMarks(step: BrokerStep, offset: number): Mark[] {
  const from = broker(step.brokerId);
  const producer = { kind: 'producer', name: 'producer' in step ? step.producer : '' } as const;
  switch (step.type) {
    case 'appended': {
      const request = step.outside ? [{ from: producer, to: from, text: produce(step.acks) }] : [];
      return [...request, { from, text: t.appended(offset), tone: 'accent' }];
    }
    case 'acknowledged':
      return [
        {
          from,
          to: producer,
          text: step.repeat ? t.acknowledgedRepeat : t.acknowledged,
          tone: 'good',
          line: 'reply',
        },
      ];
    case 'unacknowledged':
      return [
        {
          from,
          to: producer,
          text: step.code ?? t.unanswered,
          tone: 'bad',
          line: step.code ? 'reply' : 'broken',
        },
      ];
    case 'replicated':
      return [{ from: broker(step.leaderId), to: from, text: t.replicated }];
    case 'high-watermark':
      return [{ from, text: t.highWatermark(step.highWatermark) }];
    case 'truncated':
      return [{ from, text: t.truncated[step.reason], tone: 'bad', icon: Scissors }];
    case 'fetched':
      return [{ from, to: client(step.consumer), text: t.fetched }];
  }
}

export function markOfIncident(incident: Incident, brokerIds: readonly number[]): Mark {
  switch (incident.type) {
    case 'node-state-changed': {
      const { nodeId, state } = incident;
      const looks =
        state === 'running'
          ? ({ icon: Play, turns: 'up' } as const)
          : ({ tone: 'bad', icon: Zap, turns: 'down' } as const);
      return brokerIds.includes(nodeId)
        ? { ...looks, from: broker(nodeId), text: t.nodeStates[state] }
        : { ...looks, text: t.otherNode(nodeId, t.nodeStates[state]) };
    }
    case 'fault-started':
    case 'fault-struck':
    case 'fault-ended': {
      const text = t.faults[incident.type](labelFault(incident.fault, language.value));
      return incident.type === 'fault-ended'
        ? { text, icon: CircleCheck }
        : { text, tone: 'warn', icon: Zap };
    }
    case 'leader-elected': {
      const { leader, leaderEpoch, election } = incident;
      if (leader === -1) return { text: t.noLeader, tone: 'bad', icon: TriangleAlert };
      const text = t.elected(leaderEpoch, LEDGER_WORDS[language.value].elections[election]);
      return { from: broker(leader), text, tone: 'accent', icon: Crown };
    }
    case 'isr-changed':
      return { text: t.isr(incident.isr) };
    case 'member-expelled':
      return { from: client(incident.consumer), text: t.expelled[incident.reason], tone: 'bad', icon: Zap };
    case 'consumer-ended': {
      const looks = incident.exit === 'stopped' ? {} : ({ tone: 'bad', icon: Zap } as const);
      return { ...looks, from: client(incident.consumer), text: t.exits[incident.exit], turns: 'down' };
    }
    case 'resumed':
      return {
        from: client(incident.consumer),
        text: t.resumed(incident.offset, t.resumptions[incident.resumption]),
        turns: 'up',
      };
  }
}
