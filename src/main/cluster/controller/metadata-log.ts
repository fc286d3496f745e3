import type { MetadataRecord } from '../../storage/metadata-records.ts';
import type { MetadataStore } from '../../storage/metadata-store.ts';
import { MetadataImage } from '../metadata/image.ts';

/** A broker further behind than this many changes gets a snapshot. */
const KEPT_CHANGES = 256;

/** The committed metadata, which every controller of the cluster takes over in turn. */
export class MetadataLog {
  readonly image = new MetadataImage();
  readonly #store: MetadataStore;
  readonly #recent: (readonly MetadataRecord[])[] = [];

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
    if (this.#recent.push(records) > KEPT_CHANGES) this.#recent.shift();
  }

  since(offset: number): { snapshot: boolean; records: MetadataRecord[] } {
    const kept = this.#recent.length - (this.image.offset - offset);
    return offset < 0 || kept < 0
      ? { snapshot: true, records: [...this.image.snapshot()] }
      : { snapshot: false, records: this.#recent.slice(kept).flat() };
  }
}
