/** Without a broker, the leader's. */
export interface ReplicaName {
  topic: string;
  partition: number;
  brokerId: number | undefined;
}
