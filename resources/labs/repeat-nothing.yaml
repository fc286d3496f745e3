# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: challenge
track: clients
order: 20
title:
  en: A producer that repeats nothing
  zh: 一条不重的生产者
summary:
  en: Your own program writes 100 payments over a network that loses a request and a response.
  zh: 用你自己的程序写入 100 笔付款，而网络会丢掉一个请求和一个响应。

cluster:
  settings: { auto.create.topics.enable: false }
topics:
  payments: { replicas: [[0, 1, 2]] }

measures:
  values:
    is: records('payments').map(r => r.value?.trim())
  missing:
    say: { en: Not in the log, zh: 不在日志中 }
    is: range(1, 101).filter(n => !values.includes('' + n))
  repeated:
    say: { en: In the log twice, zh: 在日志中重复 }
    is: values.filter((value, index) => values.indexOf(value) < index).unique()
  stored:
    say: { en: 'Payments in the log, of 100', zh: 日志中的付款（共 100 笔） }
    is: 100 - missing.length
  confirmed:
    say: { en: Acknowledged to your program, zh: 已向你的程序确认 }
    is: events('batch-acknowledged').batch.sum(b => b.endOffset - b.startOffset)
  strikes:
    is: events('fault-struck').length

intro:
  en: |
    Write a program, in any language, that sends **100 records** to the topic `payments`. Their values are the numbers
    `1` to `100`, as text. Keys, batches and pace are up to you.

    Your connection will break twice: once before the broker has stored a batch, and once after. To your program the
    two look alike. Every payment must be acknowledged, and in the log exactly once.
  zh: |
    用任意语言写一个程序，向主题 `payments` 发送 **100 条消息**，值是文本形式的数字 `1` 到 `100`。键、批次和速度都由你决定。

    连接会断开两次：一次在 Broker 保存批次之前，一次在保存之后。在你的程序看来，两次没有区别。每笔付款都必须得到确认，并且在日志中恰好出现一次。

steps:
  - title: { en: Two traps are set, zh: 布下两个陷阱 }
    say:
      en: They wait for your first two `Produce` requests.
      zh: 它们在等你的前两个 `Produce` 请求。
    do:
      - request.drop: { api: Produce, lose: request }
      - request.drop: { api: Produce, lose: response }

  - title: { en: A request is lost, zh: 请求丢失 }
    show: stage
    do:
      - until: strikes >= 1 || program.hasStopped
    check: strikes >= 1
    explain:
      en: That request stored nothing, so its batch has to be sent again.
      zh: 那个请求什么也没有保存，它的批次必须重新发送。

  - title: { en: A response is lost, zh: 响应丢失 }
    do:
      - until: strikes >= 2 || program.hasStopped
    check: strikes >= 2
    explain:
      en: This batch was stored, but your program cannot know that.
      zh: 这个批次已经保存，但你的程序无从得知。

  - title: { en: Your program finishes, zh: 你的程序完成写入 }
    do:
      - until: program.hasStopped || (confirmed >= 100 && program.quietMs > 2000)
        within: 8m

goals:
  - say: { en: Every payment from 1 to 100 is in the log, zh: 付款 1 到 100 全都在日志中 }
    check: missing == []
  - say: { en: No payment is there twice, zh: 没有一笔付款重复出现 }
    check: repeated == []
  - say: { en: Your program was told that each one is stored, zh: 每笔付款都向你的程序确认过 }
    check: confirmed >= 100

hints:
  - en: Without retries, the first break loses a batch. With them, the second repeats one. Who can tell the two apart?
    zh: 不重试，第一次断开会丢掉一个批次；重试，第二次断开又会让批次重复。谁能分辨这两种情况？
  - en: The broker can, if each batch carries a producer id and a sequence number. Leave the retries to the client library.
    zh: 只要每个批次都带有生产者 ID 和序列号，Broker 就能分辨。请把重试交给客户端库。

solution:
  say:
    en: |
      Turn on idempotence, which needs `acks=all`. The broker then knows a retry by its sequence number, and
      acknowledges it without storing it again. A record that your own code sends again gets a new number, and is a repeat.
    zh: |
      开启幂等（需要 `acks=all`）。这样 Broker 能凭序列号认出重试，只确认而不再次保存。如果由你自己的代码重新发送，消息会得到新的序列号，仍然会重复。

programs:
  Python:
    file: payments.py
    run: |-
      pip install confluent-kafka
      python payments.py
    starter: |
      from confluent_kafka import Producer

      producer = Producer({
          "bootstrap.servers": "{{address}}",
          "acks": "all",
      })
      for n in range(1, 101):
          producer.produce("payments", str(n),
                           on_delivery=lambda error, _: error and print(error))
      producer.flush()
    solution: |
      from confluent_kafka import Producer

      producer = Producer({
          "bootstrap.servers": "{{address}}",
          "acks": "all",
          "enable.idempotence": True,
      })
      for n in range(1, 101):
          producer.produce("payments", str(n),
                           on_delivery=lambda error, _: error and print(error))
      producer.flush()
  Java:
    file: Payments.java
    run: |-
      java -cp 'libs/*' Payments.java
    starter: |
      import java.util.Properties;
      import org.apache.kafka.clients.producer.*;
      import org.apache.kafka.common.serialization.StringSerializer;

      public class Payments {
        public static void main(String[] args) {
          var settings = new Properties();
          settings.put("bootstrap.servers", "{{address}}");
          settings.put("enable.idempotence", "false");
          var text = new StringSerializer();
          try (var producer = new KafkaProducer<>(settings, text, text)) {
            for (int n = 1; n <= 100; n++)
              producer.send(new ProducerRecord<>("payments", "" + n), (stored, error) -> {
                if (error != null) System.err.println(error);
              });
          }
        }
      }
    solution: |
      import java.util.Properties;
      import org.apache.kafka.clients.producer.*;
      import org.apache.kafka.common.serialization.StringSerializer;

      public class Payments {
        public static void main(String[] args) {
          var settings = new Properties();
          settings.put("bootstrap.servers", "{{address}}");
          settings.put("enable.idempotence", "true");
          var text = new StringSerializer();
          try (var producer = new KafkaProducer<>(settings, text, text)) {
            for (int n = 1; n <= 100; n++)
              producer.send(new ProducerRecord<>("payments", "" + n), (stored, error) -> {
                if (error != null) System.err.println(error);
              });
          }
        }
      }
  Node:
    file: payments.mjs
    run: |-
      npm install kafkajs
      node payments.mjs
    starter: |
      import { Kafka } from 'kafkajs';

      const kafka = new Kafka({ brokers: '{{address}}'.split(',') });
      const producer = kafka.producer();
      await producer.connect();
      for (let n = 1; n <= 100; n++)
        await producer.send({ topic: 'payments', acks: -1, messages: [{ value: `${n}` }] });
      await producer.disconnect();
    solution: |
      import { Kafka } from 'kafkajs';

      const kafka = new Kafka({ brokers: '{{address}}'.split(',') });
      const producer = kafka.producer({ idempotent: true, maxInFlightRequests: 1 });
      await producer.connect();
      for (let n = 1; n <= 100; n++)
        await producer.send({ topic: 'payments', acks: -1, messages: [{ value: `${n}` }] });
      await producer.disconnect();
  kcat:
    starter: |
      seq 1 100 | kcat -P -E -b {{address}} -t payments \
        -X acks=all
    solution: |
      seq 1 100 | kcat -P -E -b {{address}} -t payments \
        -X acks=all -X enable.idempotence=true
