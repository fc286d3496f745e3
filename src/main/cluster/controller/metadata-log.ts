import type { MetadataRecord } from '../../storage/metadata-records.ts';
import type { MetadataStore } from '../../storage/metadata-store.ts';
import { MetadataImage } from '../metadata/image.ts';

/** A broker that is further behind than what is kept gets a snapshot. One change can hold every partition. */
const MAX_KEPT_CHANGES = 256;
const MAX_KEPT_RECORDS = 1000;
const MIN_KEPT_CHANGES = 8;

/** The committed metadata, which every controller of the cluster takes over in turn. */
export class MetadataLog {
  readonly image = new MetadataImage();
  readonly #store: MetadataStore;
  readonly #recent: (readonly MetadataRecord[])[] = [];
  #recentRecordCount = 0;

  constructor(store: MetadataStore) {
    this.#store = store;
    const { offset, records } = store.load();
    for (const record of records) this.image.apply(record);
    this.image.offset = offset;
  }

  /** One change, all or nothing. */
  append(records: readonly MetadataRecord[]): void {
    this.#store.commit(this.image.offset + 1, records);
    this.image.offset++;
    for (const record of records) this.image.apply(record);
    this.#recent.push(records);
    this.#recentRecordCount += records.length;
    while (this.#keepsTooMuch()) this.#recentRecordCount -= this.#recent.shift()?.length ?? 0;
  }

  since(offset: number): { snapshot: boolean; records: MetadataRecord[] } {
    const kept = this.#recent.length - (this.image.offset - offset);
    return offset < 0 || kept < 0
      ? { snapshot: true, records: [...this.image.snapshot()] }
      : { snapshot: false, records: this.#recent.slice(kept).flat() };
  }

  #keepsTooMuch(): boolean {
    const { length } = this.#recent;
    return (
      length > MAX_KEPT_CHANGES || (length > MIN_KEPT_CHANGES && this.#recentRecordCount > MAX_KEPT_RECORDS)
    );
  }
}
