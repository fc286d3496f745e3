import { ErrorCode } from '../../protocol/errors.ts';
import type { Task } from '../../runtime/task.ts';
import { AllocateProducerIds } from '../controller/apis.ts';
import type { Broker } from './broker.ts';
import type { ControllerChannel } from './controller-channel.ts';

/** Hands out producer ids from blocks that the controller never gives twice (KIP-730). */
export class ProducerIds {
  readonly #broker: Broker;
  readonly #channel: ControllerChannel;
  #nextId = 0;
  #endId = 0;

  constructor(broker: Broker) {
    this.#broker = broker;
    this.#channel = broker.controllerChannel();
  }

  *next(): Task<number | undefined> {
    if (this.#nextId === this.#endId) {
      const block = yield* this.#channel.call(AllocateProducerIds, this.#broker.life);
      // Another request may have brought a block meanwhile.
      if (this.#nextId === this.#endId) {
        if (block?.errorCode !== ErrorCode.NONE) return undefined;
        this.#nextId = block.firstId;
        this.#endId = block.firstId + block.count;
      }
    }
    return this.#nextId++;
  }
}
