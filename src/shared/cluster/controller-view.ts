interface RegistrationView {
  id: number;
  /** New at each registration. */
  epoch: number;
  fenced: boolean;
  inControlledShutdown: boolean;
  /** Until the broker is fenced, if no heartbeat comes. Null without a session, or without a controller. */
  sessionLeftMs: number | null;
}

export interface ControllerView {
  /** The offset of the newest change in the metadata log. */
  offset: number;
  nextProducerId: number;
  brokers: RegistrationView[];
  /** The settings that were changed while the cluster ran, by broker id. The empty id is the default of all. */
  brokerConfigs: Record<string, Readonly<Record<string, string>>>;
}
