# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: challenge
track: clients
order: 10
title:
  en: A producer that loses nothing
  zh: 一条不丢的生产者
summary:
  en: Your own program writes 100 orders while their leader dies.
  zh: 用你自己的程序写入 100 笔订单，其间 Leader 会宕机。

cluster:
  settings:
    auto.create.topics.enable: false
    broker.heartbeat.interval.ms: 250
    broker.session.timeout.ms: 3000
    # The stalled followers stay in the ISR, however long the learner takes.
    replica.lag.time.max.ms: 86400000
topics:
  orders: { replicas: [[0, 1, 2]] }

measures:
  values:
    is: records('orders').map(r => r.value?.trim())
  missing:
    say: { en: Not in the log, zh: 不在日志中 }
    is: range(1, 101).filter(n => !values.includes('' + n))
  stored:
    say: { en: 'Orders in the log, of 100', zh: 日志中的订单（共 100 笔） }
    is: 100 - missing.length
  wrote:
    is: events('batch-appended').length > 0

intro:
  en: |
    Write a program, in any language, that sends **100 records** to the topic `orders`. Their values are the numbers
    `1` to `100`, as text. Keys, batches and pace are up to you.

    The leader will die while you write, and another takes over about three seconds later. Every order must be in the
    log at the end. A repeat does no harm here.
  zh: |
    用任意语言写一个程序，向主题 `orders` 发送 **100 条消息**，值是文本形式的数字 `1` 到 `100`。键、批次和速度都由你决定。

    写入期间 Leader 会宕机，大约三秒后由另一个 Broker 接任。结束时，每笔订单都必须在日志中。本挑战允许重复。

steps:
  - title: { en: The followers stall, zh: Follower 停止复制 }
    say:
      en: Brokers 1 and 2 stop copying from the leader. They are still in the ISR.
      zh: Broker 1 和 2 不再从 Leader 复制，但仍在 ISR 中。
    do:
      - net.stall: 1
      - net.stall: 2

  - title: { en: Your first orders arrive, zh: 第一批订单到达 }
    show: stage
    do:
      - until: wrote || program.hasStopped
      - wait: 1s
    check: wrote
    explain:
      en: Only broker 0 has them. It has acknowledged {{ acknowledged }} so far.
      zh: 只有 Broker 0 有这些订单。到目前为止，它已确认 {{ acknowledged }} 笔。

  - title: { en: The leader dies, zh: Leader 宕机 }
    do:
      - node.act: { action: kill, nodeId: 0 }
        if: wrote
      - until: leader('orders') > 0 || !wrote
      - net.heal
    check: wrote
    explain:
      en: Broker {{ leader('orders') }} leads now, and never saw what broker 0 had.
      zh: 现在的 Leader 是 Broker {{ leader('orders') }}，它从未见过 Broker 0 上的那些消息。

  - title: { en: Your program finishes, zh: 你的程序完成写入 }
    do:
      - until: '!wrote || program.hasStopped || (missing == [] && program.quietMs > 1000)'
        within: 8m

goals:
  - say: { en: Every order from 1 to 100 is in the log, zh: 订单 1 到 100 全都在日志中 }
    check: missing == []
  - say: { en: No acknowledged order was lost, zh: 已确认的订单一笔也没有丢失 }
    check: lost == 0

hints:
  - en: When your program hears that an order is stored, how many brokers have it?
    zh: 当程序得知订单已保存时，有几个 Broker 持有它？
  - en: A send that the dying leader never answers must be tried again, for as long as an election takes.
    zh: Leader 宕机前没有响应的发送必须重试，而且要一直重试到选举结束。

solution:
  say:
    en: |
      Use `acks=all`, so that success means that every replica in the ISR has the record. Keep retrying through the
      election, and wait for the outcome of every send before the program exits.
    zh: |
      使用 `acks=all`，这样“成功”就表示 ISR 中的每个副本都有这条消息。选举期间持续重试，并在程序退出前等到每次发送的结果。

programs:
  Python:
    file: orders.py
    run: |-
      pip install confluent-kafka
      python orders.py
    starter: |
      from confluent_kafka import Producer

      producer = Producer({
          "bootstrap.servers": "{{address}}",
          "acks": 1,
      })
      for n in range(1, 101):
          producer.produce("orders", str(n),
                           on_delivery=lambda error, _: error and print(error))
      producer.flush()
    solution: |
      from confluent_kafka import Producer

      producer = Producer({
          "bootstrap.servers": "{{address}}",
          "acks": "all",
      })
      for n in range(1, 101):
          producer.produce("orders", str(n),
                           on_delivery=lambda error, _: error and print(error))
      producer.flush()
  Java:
    file: Orders.java
    run: |-
      java -cp 'libs/*' Orders.java
    starter: |
      import java.util.Properties;
      import org.apache.kafka.clients.producer.*;
      import org.apache.kafka.common.serialization.StringSerializer;

      public class Orders {
        public static void main(String[] args) {
          var settings = new Properties();
          settings.put("bootstrap.servers", "{{address}}");
          settings.put("acks", "1");
          var text = new StringSerializer();
          try (var producer = new KafkaProducer<>(settings, text, text)) {
            for (int n = 1; n <= 100; n++)
              producer.send(new ProducerRecord<>("orders", "" + n), (stored, error) -> {
                if (error != null) System.err.println(error);
              });
          }
        }
      }
    solution: |
      import java.util.Properties;
      import org.apache.kafka.clients.producer.*;
      import org.apache.kafka.common.serialization.StringSerializer;

      public class Orders {
        public static void main(String[] args) {
          var settings = new Properties();
          settings.put("bootstrap.servers", "{{address}}");
          settings.put("acks", "all");
          var text = new StringSerializer();
          try (var producer = new KafkaProducer<>(settings, text, text)) {
            for (int n = 1; n <= 100; n++)
              producer.send(new ProducerRecord<>("orders", "" + n), (stored, error) -> {
                if (error != null) System.err.println(error);
              });
          }
        }
      }
  Node:
    file: orders.mjs
    run: |-
      npm install kafkajs
      node orders.mjs
    starter: |
      import { Kafka } from 'kafkajs';

      const kafka = new Kafka({ brokers: '{{address}}'.split(',') });
      const producer = kafka.producer();
      await producer.connect();
      for (let n = 1; n <= 100; n++)
        await producer.send({ topic: 'orders', acks: 1, messages: [{ value: `${n}` }] });
      await producer.disconnect();
    solution: |
      import { Kafka } from 'kafkajs';

      const kafka = new Kafka({ brokers: '{{address}}'.split(',') });
      const producer = kafka.producer({ retry: { retries: 10 } });
      await producer.connect();
      for (let n = 1; n <= 100; n++)
        await producer.send({ topic: 'orders', acks: -1, messages: [{ value: `${n}` }] });
      await producer.disconnect();
  kcat:
    starter: |
      seq 1 100 | kcat -P -E -b {{address}} -t orders \
        -X acks=1
    solution: |
      seq 1 100 | kcat -P -E -b {{address}} -t orders \
        -X acks=all
