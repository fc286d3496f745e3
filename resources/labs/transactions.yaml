# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: consuming
order: 120
title:
  en: Exactly once, from topic to topic
  zh: 从主题到主题的恰好一次
summary:
  en: A job that reads one topic and writes another crashes, and customers are charged twice.
  zh: 读一个主题、写另一个主题的任务崩溃了，顾客被扣了两次款。

topics:
  orders: { replicas: [[0, 1, 2]] }
  charges: { replicas: [[1, 2, 0]] }
producers:
  shop:
consumers:
  pricing:
    shape: consume-transform-produce
    output: { topic: charges }
    commit: after-work
    workMs: 500
    stopped: true
  cards: { topics: [charges], commit: after-work }

measures:
  charged:
    say: { en: Cards charged, zh: 扣款次数 }
    is: writes('cards').length
  chargedOrders:
    say: { en: Orders charged, zh: 已扣款的订单 }
    is: writes('cards').key.sorted()

intro:
  en: |
    **Pricing** reads `orders`, writes a record to `charges` for each, and then commits its offsets. **Cards** reads
    `charges`, and takes the money.

    Pricing's producer is idempotent, as producers are by default.
  zh: |
    **pricing** 读取 `orders`，为每笔订单向 `charges` 写一条消息，然后提交偏移量。**cards** 读取 `charges` 并扣款。

    pricing 的生产者开启了幂等，这也是默认设置。

predict:
  ask:
    en: Pricing crashes after writing some charges, and does them again. Does idempotence catch the repeats?
    zh: pricing 写出几条扣款消息后崩溃，重启后又写了一遍。幂等能拦住这些重复吗？
  options:
    - say:
        en: Yes. The broker sees the same keys and values, and drops them.
        zh: 能。Broker 发现键和值都相同，会把它们丢弃。
      when: records('charges').length == 6
    - say: { en: No. They are stored as new records., zh: 不能。它们会作为新消息写入。 }
      when: records('charges').length > 6
  explain:
    en: |
      Idempotence knows a batch by its producer id and sequence number. It covers the client's own retries, and a new
      process has a new id.
    zh: 幂等靠生产者 ID 和序列号来识别批次，只管客户端自己的重试；新进程的 ID 是新的。

steps:
  - title: { en: Orders come in, zh: 订单到来 }
    say: { en: The shop takes some orders., zh: shop 接到几笔订单。 }
    show: stage
    do:
      - producer.start:
          name: shop
          stream: { count: 6, recordsPerSecond: 4, key: 'order-{{n}}', value: 'order {{n}}' }
      - until: producer('shop').acknowledged == 6 && partition('orders').highWatermark == 6
    check: records('orders').length == 6 && charged == 0
    explain:
      en: |
        {{ records('orders').length }} orders wait for pricing.
      zh: 有 {{ records('orders').length }} 笔订单等待 pricing 处理。

  - title:
      en: Output written, offsets not
      zh: 结果写了，偏移量没写
    say:
      en: Pricing starts, and crashes in the middle of its batch.
      zh: pricing 启动，处理到一半时崩溃。
    show: stage
    do:
      - consumer.arm: { name: pricing, crash: { point: after-work, atRecord: 4 } }
      - consumer.start: pricing
      - until: consumer('pricing').state == 'crashed'
      - wait: 1s
    check: charged == 4 && committed('pricing', 'orders') == null
    explain:
      en: |
        {{ charged }} cards have been charged, but by pricing's offsets no order has been read.
      zh: 已经扣款 {{ charged }} 次，可是按 pricing 的偏移量，它一笔订单都还没读。

  - title: { en: The batch is done again, zh: 整批重做 }
    say:
      en: Pricing starts again. Watch the keys in `charges`.
      zh: pricing 重启。留意 `charges` 中的键。
    show: records
    focus: charges
    speed: 4
    do:
      - consumer.start: pricing
      - until: committed('pricing', 'orders') == 6
      - wait: 2s
    check: charged == 10 && records('charges').key.unique().length == 6
    explain:
      en: Cards were charged {{ charged }} times for {{ records('orders').length }} orders.
      zh: |
        {{ records('orders').length }} 笔订单，扣了 {{ charged }} 次款。

explain:
  en: |
    The output and the offsets are two writes, but both go to Kafka. So a **transaction** can make them one, through
    `sendOffsetsToTransaction()`. Tutorials that say Kafka has no transactions predate 0.11.

    In production, give the job a `transactional.id` that survives a restart, and check every reader of its output.
    The guarantee ends at Kafka's edge: if cards itself crashed, it would need the cures of the last lab.
  zh: |
    输出和偏移量是两次写入，但都写往 Kafka，因此可以借助 `sendOffsetsToTransaction()`，用**事务**把它们合二为一。说 Kafka 没有事务的教程，讲的是 0.11 之前的事。

    在生产环境中，要给任务一个重启后不变的 `transactional.id`，并检查其输出的每一个读取方。这个保证出了 Kafka 就不再有效：如果崩溃的是 cards，仍要靠上一个实验里的办法。

goals:
  - say: { en: Every order is charged exactly once, zh: 每笔订单恰好扣款一次 }
    check: charged == 6 && chargedOrders == records('orders').key.sorted()
locked:
  - consumers.*.shape
  - consumers.*.sink
  - consumers.pricing.commit
  - consumers.pricing.output.topic
  # With either, the crash can fall where nothing has been sent, and a reader of aborted records gets none.
  - consumers.pricing.workMs
  - consumers.pricing.settings.max.poll.records

hints:
  - en: Make pricing transactional, and look at `charges` again. Are the first attempt's records gone?
    zh: 让 pricing 使用事务，再看看 `charges`。第一次写的那些消息不见了吗？
  - en: Aborted records stay in the log, and the default `isolation.level` delivers them.
    zh: 被中止的消息仍留在日志里，而默认的 `isolation.level` 会照常交付它们。

solution:
  say:
    en: |
      The restarted job aborts what its old self left open. Those
      {{ records('charges').where({ fate: 'aborted' }).length }} records stay in the log, but with
      `isolation.level=read_committed` cards passes over them, and charges {{ charged }} times. The price is that it
      waits while a transaction is open.
    zh: |
      重启后的任务会中止自己上次留下的事务。那 {{ records('charges').where({ fate: 'aborted' }).length }} 条消息仍在日志里，但配置了 `isolation.level=read_committed` 的 cards 会略过它们，只扣款 {{ charged }} 次。代价是事务未结束时它必须等待。
  change:
    consumers:
      pricing: { output: { transactional: true } }
      cards: { settings: { isolation.level: read_committed } }
  wrong:
    - consumers: { pricing: { output: { transactional: true } } }
    - consumers: { cards: { settings: { isolation.level: read_committed } } }
    - consumers: { pricing: { commitCall: async } }
