# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: challenge
track: clients
order: 30
title:
  en: An exactly-once copy
  zh: 恰好一次的复制
summary:
  en: Your own program copies one topic to another, and a commit fails on the way.
  zh: 用你自己的程序把一个主题复制到另一个主题，途中有一次提交会失败。

cluster:
  settings: { auto.create.topics.enable: false }
topics:
  orders: { replicas: [[0, 1, 2]] }
  invoices: { replicas: [[1, 2, 0]] }
producers:
  shop: { settings: { transactional.id: shop } }

measures:
  wanted:
    is: "records('orders').where({ fate: 'committed' }).value"
  copies:
    is: records('invoices').filter(r => r.fate == 'committed' || r.fate == null)
  values:
    is: copies.map(r => r.value?.trim())
  missing:
    say: { en: Not copied, zh: 尚未复制 }
    is: wanted.filter(value => !values.includes(value))
  repeated:
    say: { en: Copied twice, zh: 重复复制 }
    is: values.filter((value, index) => values.indexOf(value) < index).unique()
  unwanted:
    say: { en: 'Copied, but no order', zh: 不该复制的消息 }
    is: values.filter(value => !wanted.includes(value)).unique()
  copied:
    say: { en: 'Orders copied, of 100', zh: 已复制的订单（共 100 笔） }
    is: wanted.length - missing.length
  aborted:
    say: { en: Copies in aborted transactions, zh: 已中止事务中的副本消息 }
    is: "records('invoices').where({ fate: 'aborted' }).length"
  commits:
    is: "events('offsets-committed').where({ groupId: 'copier' })"
  committedOffset:
    say: { en: Committed offset, zh: 已提交偏移量 }
    is: "commits.offsets.flat().where({ topic: 'orders' }).at(-1)?.offset ?? 0"
  copiesOutsideTransactions:
    say: { en: Copies outside a transaction, zh: 事务之外的复制 }
    is: 'copies.where({ fate: null }).length'
  commitsOutsideTransactions:
    say: { en: Commits outside a transaction, zh: 事务之外的提交 }
    is: 'commits.where({ transactional: false }).length'
  refused:
    is: events('fault-struck').length > 0
  # Longer than auto.commit.interval.ms, so that a forgotten auto commit shows.
  isDone:
    is: program.hasStopped || (committedOffset > lastOffset && program.quietMs > 6000)

intro:
  en: |
    Write a program, in any language, that reads the topic `orders` from its start as the group `copier`, and writes
    each value unchanged to the topic `invoices`. There are **100 orders**, and some more in transactions that were
    aborted, which must not be copied.

    The first commit of offsets in a transaction will be refused, and your program must recover by itself.
    At the end, a `read_committed` consumer of `invoices` must see each order exactly once, and that must hold
    wherever your program might have crashed. It need not exit.
  zh: |
    用任意语言写一个程序，以消费者组 `copier` 的身份从头读取主题 `orders`，并把每个值原样写入主题 `invoices`。其中有 **100 笔订单**，另有一些位于已中止的事务中，不得复制。

    事务中的第一次偏移量提交会被拒绝，你的程序必须自行恢复。结束时，以 `read_committed` 读取 `invoices` 的消费者必须恰好看到每笔订单一次，而且无论程序在哪一步崩溃都应如此。程序不必退出。

steps:
  - title: { en: The shop writes its orders, zh: 商店写入订单 }
    say:
      en: Every fourth of its transactions is aborted. A trap then waits for your program.
      zh: 它每四个事务就有一个被中止。随后，一个陷阱等着你的程序。
    do:
      - producer.start:
          name: shop
          stream: { count: 130, value: 'order-{{n}}', recordsPerSecond: 1000, commitEvery: 10, abortEvery: 4 }
      - until: wanted.length == 100
      - remember: { lastOffset: "records('orders').at(-1).offset" }
      # ILLEGAL_GENERATION, as after a rebalance. The transaction can only be aborted. No write is disturbed as well.
      # If librdkafka 2.16 aborts while a batch awaits its retry, it gives the next batch the same epoch and sequence
      # numbers, and a broker, Apache Kafka's too, acknowledges that as a repeat without writing it. If the connection
      # drops during the abort, it waits for a batch that it does not send again.
      - request.fail: { api: TxnOffsetCommit, errorCode: 22 }

  - title: { en: Your program commits, zh: 你的程序提交偏移量 }
    show: stage
    do:
      - until: refused || isDone
        within: 8m
    check: refused
    explain:
      en: The group's coordinator answered `ILLEGAL_GENERATION`, so that transaction cannot commit its offsets.
      zh: 消费者组的协调器返回了 `ILLEGAL_GENERATION`，那个事务无法提交偏移量。

  - title: { en: Your program catches up, zh: 你的程序追上进度 }
    do:
      - until: isDone
        within: 8m

goals:
  - say: { en: Every order is copied, zh: 每笔订单都已复制 }
    check: missing == []
  - say: { en: No order is copied twice, zh: 没有订单被重复复制 }
    check: repeated == []
  - say: { en: 'Nothing else is copied, such as an aborted order', zh: 没有复制其他消息，例如已中止的订单 }
    check: unwanted == []
  - say:
      { en: The group copier has committed past the last order, zh: 消费者组 copier 已提交到最后一笔订单之后 }
    check: committedOffset > lastOffset
  - say:
      en: Copies and offsets are written only in transactions, so a crash cannot part them
      zh: 复制的消息和偏移量都只在事务中写入，崩溃无法把两者分开
    check: copiesOutsideTransactions == 0 && commitsOutsideTransactions == 0

hints:
  - en: If your program died between writing its copies and committing its offsets, what would the next run do?
    zh: 如果程序在写完消息之后、提交偏移量之前崩溃，下次运行会怎样？
  - en: A producer with a `transactional.id` can commit the consumer's offsets inside its own transaction. Turn auto commit off.
    zh: 设置了 `transactional.id` 的生产者可以在自己的事务中提交消费者的偏移量。请关闭自动提交。
  - en: An abort takes back the copies, but does not move the consumer. And which orders does your consumer's `isolation.level` show it?
    zh: 中止事务会撤回已写的消息，但不会移动消费者的位置。另外，你的消费者的 `isolation.level` 会让它读到哪些订单？

solution:
  say:
    en: |
      Read with `isolation.level=read_committed` and no auto commit. Write each batch of copies and its offsets in one
      transaction. When that fails, abort it, and seek the consumer back to where the batch began.
    zh: |
      以 `isolation.level=read_committed` 读取，并关闭自动提交。把每批消息和它的偏移量放进同一个事务。事务失败时将其中止，并让消费者回到这一批的起点。

programs:
  Python:
    file: copier.py
    run: |-
      pip install confluent-kafka
      python copier.py
    starter: |
      from confluent_kafka import Consumer, Producer

      servers = "{{address}}"
      consumer = Consumer({
          "bootstrap.servers": servers,
          "group.id": "copier",
          "auto.offset.reset": "earliest",
          "enable.auto.commit": False,
      })
      producer = Producer({"bootstrap.servers": servers, "enable.idempotence": True})
      consumer.subscribe(["orders"])

      while True:
          records = [r for r in consumer.consume(50, 1) if not r.error()]
          if not records:
              continue
          for record in records:
              producer.produce("invoices", record.value())
          producer.flush()
          consumer.commit(asynchronous=False)
    solution: |
      from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaException, Producer

      servers = "{{address}}"
      consumer = Consumer({
          "bootstrap.servers": servers,
          "group.id": "copier",
          "auto.offset.reset": "earliest",
          "enable.auto.commit": False,
          "isolation.level": "read_committed",
      })
      producer = Producer({"bootstrap.servers": servers, "transactional.id": "copier"})
      producer.init_transactions()
      consumer.subscribe(["orders"])

      while True:
          records = [r for r in consumer.consume(50, 1) if not r.error()]
          if not records:
              continue
          producer.begin_transaction()
          try:
              for record in records:
                  producer.produce("invoices", record.value())
              producer.send_offsets_to_transaction(
                  consumer.position(consumer.assignment()),
                  consumer.consumer_group_metadata())
              producer.commit_transaction()
          except KafkaException as error:
              if not error.args[0].txn_requires_abort():
                  raise
              producer.abort_transaction()
              for partition in consumer.committed(consumer.assignment()):
                  if partition.offset < 0:
                      partition.offset = OFFSET_BEGINNING
                  consumer.seek(partition)
  Java:
    file: Copier.java
    run: |-
      java -cp 'libs/*' Copier.java
    starter: |
      import java.time.Duration;
      import java.util.*;
      import org.apache.kafka.clients.consumer.*;
      import org.apache.kafka.clients.producer.*;
      import org.apache.kafka.common.serialization.*;

      public class Copier {
        public static void main(String[] args) {
          var settings = new Properties();
          settings.put("bootstrap.servers", "{{address}}");
          settings.put("group.id", "copier");
          settings.put("auto.offset.reset", "earliest");
          settings.put("enable.auto.commit", "false");
          var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
          var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
          consumer.subscribe(List.of("orders"));
          while (true) {
            var records = consumer.poll(Duration.ofSeconds(1));
            if (records.isEmpty()) continue;
            for (var record : records) producer.send(new ProducerRecord<>("invoices", record.value()));
            producer.flush();
            consumer.commitSync();
          }
        }
      }
    solution: |
      import java.time.Duration;
      import java.util.*;
      import org.apache.kafka.clients.consumer.*;
      import org.apache.kafka.clients.producer.*;
      import org.apache.kafka.common.KafkaException;
      import org.apache.kafka.common.serialization.*;

      public class Copier {
        public static void main(String[] args) {
          var settings = new Properties();
          settings.put("bootstrap.servers", "{{address}}");
          settings.put("group.id", "copier");
          settings.put("auto.offset.reset", "earliest");
          settings.put("enable.auto.commit", "false");
          settings.put("isolation.level", "read_committed");
          settings.put("transactional.id", "copier");
          var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
          var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
          producer.initTransactions();
          consumer.subscribe(List.of("orders"));
          while (true) {
            var records = consumer.poll(Duration.ofSeconds(1));
            if (records.isEmpty()) continue;
            producer.beginTransaction();
            try {
              for (var record : records) producer.send(new ProducerRecord<>("invoices", record.value()));
              producer.sendOffsetsToTransaction(records.nextOffsets(), consumer.groupMetadata());
              producer.commitTransaction();
            } catch (KafkaException error) {
              producer.abortTransaction();
              for (var partition : records.partitions())
                consumer.seek(partition, records.records(partition).get(0).offset());
            }
          }
        }
      }
  Node:
    file: copier.mjs
    run: |-
      npm install kafkajs
      node copier.mjs
    starter: |
      import { Kafka } from 'kafkajs';

      const kafka = new Kafka({ brokers: '{{address}}'.split(',') });
      const consumer = kafka.consumer({ groupId: 'copier' });
      const producer = kafka.producer({ idempotent: true, maxInFlightRequests: 1 });
      await Promise.all([consumer.connect(), producer.connect()]);
      await consumer.subscribe({ topic: 'orders', fromBeginning: true });

      await consumer.run({
        async eachBatch({ batch }) {
          const messages = batch.messages.map(({ value }) => ({ value }));
          await producer.send({ topic: 'invoices', messages });
        },
      });
    solution: |
      import { Kafka } from 'kafkajs';

      const kafka = new Kafka({ brokers: '{{address}}'.split(',') });
      const consumer = kafka.consumer({ groupId: 'copier' });
      const producer = kafka.producer({ transactionalId: 'copier', idempotent: true, maxInFlightRequests: 1 });
      await Promise.all([consumer.connect(), producer.connect()]);
      await consumer.subscribe({ topic: 'orders', fromBeginning: true });

      await consumer.run({
        autoCommit: false,
        async eachBatch({ batch }) {
          const { topic, partition } = batch;
          const messages = batch.messages.map(({ value }) => ({ value }));
          const offset = `${Number(batch.lastOffset()) + 1}`;
          const topics = [{ topic, partitions: [{ partition, offset }] }];
          const transaction = await producer.transaction();
          try {
            await transaction.send({ topic: 'invoices', messages });
            await transaction.sendOffsets({ consumerGroupId: 'copier', topics });
            await transaction.commit();
          } catch {
            await transaction.abort();
            consumer.seek({ topic, partition, offset: batch.messages[0].offset });
          }
        },
      });
