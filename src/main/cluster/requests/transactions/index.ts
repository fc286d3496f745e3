import type { Broker } from '../../broker/broker.ts';
import type { Handler } from '../handler.ts';
import { addOffsetsToTxn } from './add-offsets-to-txn.ts';
import { addPartitionsToTxn } from './add-partitions-to-txn.ts';
import { describeTransactions } from './describe-transactions.ts';
import { endTxn } from './end-txn.ts';
import { initProducerId } from './init-producer-id.ts';
import { listTransactions } from './list-transactions.ts';
import { txnOffsetCommit } from './txn-offset-commit.ts';
import { verifyTransaction } from './verify-transaction.ts';
import { writeTxnMarkers } from './write-txn-markers.ts';

export const TRANSACTION_HANDLERS: readonly Handler<Broker>[] = [
  addOffsetsToTxn,
  addPartitionsToTxn,
  describeTransactions,
  endTxn,
  initProducerId,
  listTransactions,
  txnOffsetCommit,
  verifyTransaction,
  writeTxnMarkers,
];
