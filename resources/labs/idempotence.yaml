# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: producing
order: 130
title:
  en: What idempotence covers, and what it does not
  zh: 幂等管得了什么，管不了什么
summary:
  en: Sequence numbers catch the producer's own retries, even across leaders. They do not catch yours.
  zh: 序列号能识别生产者自己的重试，换了 Leader 也行，却识别不了应用的重发。

topics:
  transfers: { replicas: [[0, 1, 2]] }
producers:
  bank: { settings: { enable.idempotence: true } }

measures:
  batches:
    is: "query('listBatches', { topic: 'transfers', partition: 0, offset: 0, limit: 10 }).batches"
  caught:
    say: { en: Retries that a leader recognised, zh: 被 Leader 识别出的重试 }
    is: events('batch-acknowledged').count(e => e.repeat)

intro:
  en: |
    A **bank** writes transfers with an idempotent producer, which is Java's default. When it starts, a producer is
    given a **producer id**. It then gives its records **sequence numbers**, counting for each partition.
  zh: '**bank** 用幂等生产者写入转账记录，这也是 Java 客户端的默认行为。生产者启动时会领到一个**生产者 ID**，之后按分区给自己的消息编上**序列号**。'

steps:
  - title: { en: Numbered batches, zh: 带编号的批次 }
    say:
      en: The bank sends two transfers. Find `producerId` and `baseSequence` in the log.
      zh: bank 发送两笔转账。请在日志里找到 `producerId` 和 `baseSequence`。
    show: terminal
    do:
      - producer.send: { name: bank, record: { value: transfer 1 } }
      - producer.send: { name: bank, record: { value: transfer 2 } }
      - terminal.run: kafka-dump-log.sh --files transfers-0/00000000000000000000.log
    check: batches.baseSequence == [0, 1] && batches.producerId.unique().length == 1 && terminal.output.includes('baseSequence')
    explain:
      en: |
        Both come from producer {{ batches[0].producerId }}, with the sequences {{ batches.baseSequence }}. The
        numbers are in the log itself, so every replica has them.
      zh: 两个批次都来自生产者 {{ batches[0].producerId }}，序列号是 {{ batches.baseSequence }}。编号就写在日志里，所以每个副本都有。

  - title: { en: 'A retry, to a new leader', zh: 向新 Leader 重试 }
    say:
      en: |
        The third transfer is replicated, but its answer cannot get back. Then the leader is stopped, and the
        producer retries with the next one.
      zh: 第三笔转账已完成复制，应答却传不回去。随后 Leader 停机，生产者向下一任 Leader 重试。
    show: stage
    speed: 0.25
    predict:
      ask:
        en: |
          The new leader has never had a write from this producer. How many copies of the third transfer end up in
          the log?
        zh: 新 Leader 从未收到过这个生产者的写入。第三笔转账最终在日志里有几份？
      number: records('transfers').count(r => r.value == 'transfer 3')
      explain:
        en: Each replica remembers the last five batches of each producer, from what it has copied.
        zh: 每个副本都根据自己复制到的数据，记着每个生产者最近的五个批次。
    do:
      - request.drop: { api: Produce, clientId: bank, nodeId: 0, lose: response, count: 100 }
      - producer.send: { name: bank, record: { value: transfer 3 } }
        background: true
        as: third
      - until: partition('transfers').highWatermark == 3
      - node.act: { action: stop, nodeId: 0 }
      - until: third != null
      - net.heal
    check:
      - third.offset == 2 && records('transfers').length == 3
      - events('batch-acknowledged').some(e => e.repeat && e.batch.replica.brokerId == leader('transfers'))
    explain:
      en: |
        Broker {{ leader('transfers') }} knew the sequence number. It appended nothing, and answered with the first
        copy's offset, {{ third.offset }}.
      zh: Broker {{ leader('transfers') }} 认出了这个序列号。它没有追加任何内容，直接返回了第一份的偏移量 {{ third.offset }}。

  - title: { en: The application sends it again, zh: 应用自己重发 }
    say:
      en: |
        The bank sends a fourth transfer, and crashes before it has noted the success. After its restart it sends
        that transfer again.
      zh: bank 发出第四笔转账，还没来得及记下成功就崩溃了。重启之后，它把这笔转账又发了一遍。
    show: records
    focus: transfers
    speed: 0.25
    predict:
      ask:
        en: Idempotence is still on. How many copies of the fourth transfer end up in the log?
        zh: 幂等仍然开着。第四笔转账最终在日志里有几份？
      number: records('transfers').count(r => r.value == 'transfer 4')
      explain:
        en: |
          A new process gets a new producer id. Even in the same process, a second call to `send()` gets a new
          sequence number.
        zh: 新进程会领到新的生产者 ID。即使在同一个进程里，再调用一次 `send()` 也会得到新的序列号。
    do:
      - producer.send: { name: bank, record: { value: transfer 4 } }
      - producer.crash: bank
      - wait: 500ms
      - producer.send: { name: bank, record: { value: transfer 4 } }
    check:
      - records('transfers').slice(3).value == ['transfer 4', 'transfer 4']
      - batches[4].producerId != batches[3].producerId && batches[4].baseSequence == 0 && duplicated == 0
    explain:
      en: |
        One copy is from producer {{ batches[3].producerId }}, and the other from producer
        {{ batches[4].producerId }}, which counts from {{ batches[4].baseSequence }} again. To Kafka, and to the
        ledger, these are two different sends.
      zh: |
        一份来自生产者 {{ batches[3].producerId }}，另一份来自生产者 {{ batches[4].producerId }}，后者的序列号又从 {{ batches[4].baseSequence }} 开始。对 Kafka 和账本来说，这是两次不同的发送。

explain:
  en: |
    Idempotence means that one call to `send()` is written at most once, and in order. It knows nothing of what a
    record means.

    In production, leave retrying to the producer, and write no retry loop around `send()`. For repeats after a
    crash, put a business id in each record and have consumers ignore ids that they have seen. If the input comes
    from Kafka too, use a transaction.
  zh: |
    幂等保证的是：一次 `send()` 调用至多写入一次，并且保持顺序。它并不理解消息的业务含义。

    在生产环境中，把重试交给生产者，不要在 `send()` 外面再套重试循环。对于崩溃后的重发，请在每条消息里带上业务 ID，让消费者忽略见过的 ID。如果输入也来自 Kafka，就使用事务。
