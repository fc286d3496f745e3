import type { Entry } from '../coordination/entry.ts';
import { BLANK_GROUP, type ClassicSnapshot } from './classic/snapshot.ts';
import { ConsumerState } from './consumer/state.ts';
import { OffsetTable, type OffsetChange } from './offsets/table.ts';
import type { ConsumerGroupRecord, GroupRecord } from './records.ts';

export type StoredGroup = { readonly type: 'classic'; readonly snapshot: ClassicSnapshot } | ConsumerState;

/**
 * What a partition of __consumer_offsets says, up to some offset. Compaction can take away the record that
 * made a group, so any record of a group brings it into being.
 */
export class GroupStore {
  readonly groups = new Map<string, StoredGroup>();
  readonly offsets = new OffsetTable();

  apply({ records, producerId, committed }: Entry<GroupRecord>): OffsetChange[] {
    if (producerId !== undefined && committed !== undefined)
      return this.offsets.endTransaction(producerId, committed);
    const changes: OffsetChange[] = [];
    for (const record of records) {
      const { groupId } = record.key;
      if (record.type === 'offset') {
        if (record.value && !this.groups.has(groupId)) this.#applyClassic(groupId, BLANK_GROUP);
        const change = this.offsets.apply(record, producerId);
        if (change) changes.push(change);
      } else if (record.type === 'classicGroup') this.#applyClassic(groupId, record.value);
      else this.#applyConsumer(groupId, record);
    }
    return changes;
  }

  #applyClassic(groupId: string, snapshot: ClassicSnapshot | null): void {
    if (snapshot) this.groups.set(groupId, { type: 'classic', snapshot });
    else if (this.groups.get(groupId)?.type === 'classic') this.groups.delete(groupId);
  }

  #applyConsumer(groupId: string, record: ConsumerGroupRecord): void {
    let group = this.groups.get(groupId);
    if (group?.type !== 'consumer') {
      if (!record.value) return;
      this.groups.set(groupId, (group = new ConsumerState()));
    }
    if (record.type === 'groupEpoch' && !record.value) this.groups.delete(groupId);
    else group.apply(record);
  }
}
