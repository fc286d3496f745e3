import { UserError } from '../../../shared/user-error.ts';
import type { PartitionOffset } from '../../../shared/topic-partition.ts';
import { LINE_BREAK } from '../support/text.ts';

/** Kafka's file names the group on each line only if it covers several. */
export interface OffsetLine extends PartitionOffset {
  readonly groupId: string | undefined;
}

/** A spreadsheet may have saved it with semicolons or tabs, and with every field in quotes. */
const LINE =
  /^(?:("(?:[^"]|"")*"|[^",;\t]+)[,;\t])? *"?([\w.-]+)"? *[,;\t] *"?(\d+)"? *[,;\t] *"?(\d+)"?[,;]*$/;

export function formatOffsetLine({ groupId, topic, partition, offset }: OffsetLine): string {
  const group =
    groupId !== undefined && /[^\w.-]/.test(groupId) ? `"${groupId.replaceAll('"', '""')}"` : groupId;
  return [...(group === undefined ? [] : [group]), topic, partition, offset].join();
}

export function parseOffsetLines(text: string, path: string): OffsetLine[] {
  let namesGroups: boolean | undefined;
  return text.split(LINE_BREAK).flatMap((line, index) => {
    if (/^[\s,;]*$/.test(line)) return [];
    const [, group, topic, partition, offset] = LINE.exec(line.trim()) ?? [];
    if (topic === undefined)
      throw new UserError(
        `Line ${index + 1} of ${path} must be topic,partition,offset or group,topic,partition,offset.`,
      );
    // Otherwise an offset written as 15,000 would pass for a line about another group.
    if ((namesGroups ??= group !== undefined) !== (group !== undefined))
      throw new UserError(`Line ${index + 1} of ${path} has not as many fields as the lines before it.`);
    const groupId = group?.startsWith('"') ? group.slice(1, -1).replaceAll('""', '"') : group?.trim();
    return { groupId, topic, partition: Number(partition), offset: Number(offset) };
  });
}
