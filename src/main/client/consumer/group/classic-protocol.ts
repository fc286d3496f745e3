import type { AssignorName } from '../../../../shared/settings/consumer.ts';
import { ByteReader, MalformedError } from '../../../protocol/bytes/byte-reader.ts';
import { ByteWriter } from '../../../protocol/bytes/byte-writer.ts';
import {
  ConsumerProtocolAssignment,
  ConsumerProtocolSubscription,
} from '../../../protocol/consumer-protocol.ts';
import { array, int32, string } from '../../../protocol/schema/fields.ts';
import { Schema } from '../../../protocol/schema/schema.ts';
import type { Assignor, Subscriber } from '../../assignors/assignor.ts';
import { assignRange } from '../../assignors/range.ts';
import { assignRoundRobin } from '../../assignors/round-robin.ts';
import { assignCooperativeSticky, assignSticky } from '../../assignors/sticky.ts';
import { ClientError } from '../../errors.ts';
import {
  flatten,
  gather,
  type PartitionsOfTopic,
  type TopicPartition,
} from '../../../../shared/topic-partition.ts';

const ASSIGNORS: Readonly<Record<string, Assignor>> = {
  range: assignRange,
  roundrobin: assignRoundRobin,
  sticky: assignSticky,
  'cooperative-sticky': assignCooperativeSticky,
} satisfies Record<AssignorName, Assignor>;

export function assignorNamed(name: string): Assignor {
  const assignor = Object.hasOwn(ASSIGNORS, name) && ASSIGNORS[name];
  if (assignor) return assignor;
  throw new ClientError(
    'INCONSISTENT_GROUP_PROTOCOL',
    `The coordinator chose the assignor ${name}, which this member did not offer.`,
  );
}

/** An eager member owns nothing when it rejoins, so Java's sticky assignor carries the past in its user data. */
const STICKY_USER_DATA = new Schema<
  { previous: readonly PartitionsOfTopic[]; generation: number },
  { previous: readonly PartitionsOfTopic[]; generation: number }
>({ previous: array({ topic: string, partitions: array(int32) }), generation: int32 }, Infinity);

export interface Holdings {
  readonly owned: readonly TopicPartition[];
  /** The last assignment, even if it has been revoked since. */
  readonly previous: readonly TopicPartition[];
  readonly generation: number;
}

export function encodeSubscription(
  assignor: string,
  topics: readonly string[],
  holdings: Holdings,
  rack: string,
): Buffer {
  const { owned, previous, generation } = holdings;
  let userData: Buffer | null = null;
  if (assignor === 'sticky' && previous.length > 0) {
    const out = new ByteWriter();
    STICKY_USER_DATA.write(out, { previous: gather(previous), generation }, 0);
    userData = out.toBuffer();
  }
  return ConsumerProtocolSubscription.encode({
    topics,
    userData,
    ownedPartitions: gather(owned),
    generationId: generation,
    rackId: rack || null,
  });
}

export function decodeSubscriber(
  assignor: string,
  member: { memberId: string; groupInstanceId: string | null; metadata: Buffer },
): Subscriber {
  return decoding(`The subscription of ${member.memberId}`, () => {
    const { topics, userData, ownedPartitions, generationId } = ConsumerProtocolSubscription.decode(
      member.metadata,
    );
    const past =
      assignor === 'sticky' && userData?.length
        ? STICKY_USER_DATA.read(new ByteReader(userData), 0)
        : { previous: ownedPartitions, generation: generationId };
    return {
      memberId: member.memberId,
      instanceId: member.groupInstanceId,
      topics,
      owned: flatten(past.previous),
      generation: past.generation,
    };
  });
}

export function encodeAssignment(partitions: readonly TopicPartition[]): Buffer {
  return ConsumerProtocolAssignment.encode({ assignedPartitions: gather(partitions) });
}

/** A member that the leader left out gets no bytes. */
export function decodeAssignment(bytes: Buffer): TopicPartition[] {
  if (bytes.length === 0) return [];
  return decoding('The assignment', () =>
    flatten(ConsumerProtocolAssignment.decode(bytes).assignedPartitions),
  );
}

/** These bytes come from other members, and the broker does not check them. */
function decoding<T>(subject: string, decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    throw new ClientError('INCONSISTENT_GROUP_PROTOCOL', `${subject} cannot be read. ${error.message}`);
  }
}
