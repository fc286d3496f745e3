# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: producing
order: 10
title:
  en: What send() really does
  zh: send() 到底做了什么
summary:
  en: Follow a record through interceptor, serializer, partitioner, accumulator and sender.
  zh: 跟随一条消息走过拦截器、序列化器、分区器、累加器和发送线程。

topics:
  clicks: { partitions: 3 }
producers:
  web:
    settings: { linger.ms: 500 }
    interceptors:
      - |
        function onSend(record: ProducerRecord): ProducerRecord {
          record.headers.push({ key: 'source', value: 'web' });
          return record;
        }
    valueSerializer: |
      function serialize(topic: string, page: string | null): string {
        return JSON.stringify({ page });
      }

measures:
  batches:
    is: "query('listBatches', { topic: 'clicks', partition: first.partition, offset: 0, limit: 10 }).batches"

intro:
  en: |
    A **web** server records each click. Its call to `send()` runs the interceptors, the serializers and the
    partitioner, and leaves the record in a batch in the **accumulator**. Another thread, the **sender**, takes
    batches to the brokers.

    A batch waits up to `linger.ms` for company. That is 5 ms by default, and
    {{ producer('web').spec.settings['linger.ms'] }} ms here, so that you can watch.
  zh: |
    **web** 服务器记录每一次点击。它调用 `send()` 时，会依次执行拦截器、序列化器和分区器，再把消息放进**累加器**的某个批次里。把批次发往 Broker 的是另一个线程，即**发送线程**。

    批次最多等待 `linger.ms`，以便凑上更多消息。默认是 5 毫秒，这里设为 {{ producer('web').spec.settings['linger.ms'] }} 毫秒，方便观察。

steps:
  - title: { en: One click, zh: 一次点击 }
    say:
      en: Follow one record, with the key `ada` and the value `/home`, through each stage.
      zh: 跟随一条键为 `ada`、值为 `/home` 的消息，看它走过每个阶段。
    show: producers
    focus: web
    speed: 0.25
    do:
      - producer.send: { name: web, record: { key: ada, value: /home } }
        as: first
    check:
      - json(records('clicks')[0].value).page == '/home'
      - records('clicks')[0].headers.key == ['source']
    explain:
      en: |
        The interceptor added a header, the serializer made `{{ records('clicks')[0].value }}`, and the key's hash
        chose partition {{ first.partition }}. The broker had no say in any of it.
      zh: 拦截器加了一个消息头，序列化器生成了 `{{ records('clicks')[0].value }}`，键的哈希选中了分区 {{ first.partition }}。这一切都与 Broker 无关。

  - title: { en: Five quick clicks, zh: 连续五次点击 }
    say:
      en: The same user clicks five times in quick succession. Choose **Accumulator** to watch the batch fill.
      zh: 同一个用户快速点击了五次。点开**累加器**，看批次如何变满。
    show: producers
    focus: web
    speed: 0.25
    predict:
      ask:
        en: Five calls to `send()`, 50 ms apart, with one key. How many batches reach the broker?
        zh: 用同一个键调用五次 `send()`，每次间隔 50 毫秒。Broker 会收到几个批次？
      number: batches.length - 1
      explain:
        en: A partition's batch leaves when it reaches `batch.size`, or has waited for `linger.ms`.
        zh: 一个分区的批次在达到 `batch.size`，或等满 `linger.ms` 时才会发出。
    do:
      - producer.start:
          name: web
          stream: { count: 5, recordsPerSecond: 20, key: ada, value: '/item/{{n}}' }
      - until: producer('web').acknowledged == 6
    check: batches.recordCount == [1, 5] && batches[1].sizeBytes < 5 * batches[0].sizeBytes
    explain:
      en: |
        They went as one batch of {{ batches[1].sizeBytes }} bytes, where the lone record took
        {{ batches[0].sizeBytes }}. Batching is where much of Kafka's speed comes from.
      zh: 它们合成一个 {{ batches[1].sizeBytes }} 字节的批次发出，而刚才单独一条就占了 {{ batches[0].sizeBytes }} 字节。Kafka 的高吞吐很大程度上来自批量发送。

  - title: { en: The process is killed, zh: 进程被杀死 }
    say:
      en: Three more calls to `send()` return without an error. A moment later the server is killed.
      zh: 又有三次 `send()` 调用正常返回。片刻之后，服务器进程被杀死。
    show: producers
    focus: web
    speed: 0.25
    predict:
      ask: { en: How many of those three records are in Kafka?, zh: 这三条消息中，有几条进了 Kafka？ }
      number: records('clicks').length - 6
      explain:
        en: A return from `send()` means only that the record is in the producer's own memory.
        zh: '`send()` 返回，只说明消息进了生产者自己的内存。'
    do:
      - producer.start:
          name: web
          stream: { count: 3, recordsPerSecond: 20, key: ada, value: '/cart/{{n}}' }
      - until: producer('web').sent == 9
      - wait: 200ms
      - producer.crash: web
      - wait: 600ms
    check: producer('web').sent == 9 && records('clicks').length == 6 && lost == 0
    explain:
      en: |
        Of {{ producer('web').sent }} sends, {{ records('clicks').length }} are in the log. The rest died in the
        accumulator. The ledger does not call them lost, since Kafka never acknowledged them.
      zh: |
        {{ producer('web').sent }} 次发送中，只有 {{ records('clicks').length }} 条进了日志，其余的随累加器一起消失了。账本不把它们算作丢失，因为 Kafka 从未确认过它们。

explain:
  en: |
    A record counts as sent when its callback or future says so, and no sooner. In production, check that result
    before you tell anyone "done", and call `flush()` or `close()` before the program exits.
  zh: 只有回调或 Future 报告成功，消息才算发送完成。在生产环境中，请先检查这个结果，再告诉别人“已完成”；程序退出之前，要调用 `flush()` 或 `close()`。
