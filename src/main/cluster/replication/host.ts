import type { ClusterEvent } from '../../../shared/events/cluster.ts';
import type { Connection } from '../../protocol/connection.ts';
import type { Process } from '../../runtime/process.ts';
import type { LogManager } from '../../storage/log/log-manager.ts';
import type { ControllerChannel } from '../broker/controller-channel.ts';
import type { BrokerLife } from '../controller/apis.ts';
import type { MetadataImage } from '../metadata/image.ts';
import type { SettingsView } from '../metadata/settings-view.ts';

/** What replication needs of its broker. */
export interface ReplicationHost {
  readonly id: number;
  readonly rack: string;
  readonly life: BrokerLife;
  readonly process: Process;
  readonly metadata: MetadataImage;
  readonly configs: SettingsView;
  readonly logs: LogManager;
  readonly crossRackBytes: { toConsumers: number; toFollowers: number };
  emit(event: ClusterEvent): void;
  connectTo(brokerId: number, purpose: string): Connection | undefined;
  controllerChannel(): ControllerChannel;
}
