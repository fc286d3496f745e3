# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: producing
order: 120
title:
  en: The old price wins
  zh: 旧价格反而赢了
summary:
  en: 'One key, one partition, and still out of order: a retried batch lands behind a later one.'
  zh: 同一个键、同一个分区，照样乱序：重试的批次落到了后发的批次之后。

topics:
  prices: { replicas: [[0, 1, 2]] }
producers:
  pricing: { settings: { acks: 1 } }
consumers:
  shelf: { sink: upsert }
locked: [producers.pricing.settings.linger.ms]

measures:
  shownPrice:
    say: { en: The price on the shelf, zh: 货架上的价格 }
    is: rows('shelf').at(-1).value
  logged:
    say: { en: Prices in the log, zh: 日志中的价格 }
    is: records('prices').value

intro:
  en: |
    **Pricing** writes each new price of a product, and the **shelf** label shows the last that it read. There is
    one producer, one key and one partition.

    The producer has every default but one: somebody set `acks=1`, for speed. By default it keeps up to five
    requests in flight, without waiting for their answers.
  zh: |
    **pricing** 写入商品的每个新价格，电子价签 **shelf** 显示它最后读到的那个。只有一个生产者、一个键、一个分区。

    生产者的配置全是默认值，只有一项例外：有人为了快，设置了 `acks=1`。默认情况下，它最多可以有五个请求在途，不必等待应答。

predict:
  ask:
    en: Pricing sends 80, and then 60. The first is refused once, and retried. What does the log hold?
    zh: pricing 先发 80，再发 60。第一条被拒绝了一次，随后重试。日志里会是什么？
  options:
    - say:
        en: 80, then 60. A partition keeps the order of sending.
        zh: 先 80 后 60，分区会保持发送顺序。
      when: records('prices').value == ['100', '80', '60']
    - say:
        en: Only 60. The broker drops a retry that comes too late.
        zh: 只有 60，Broker 会丢弃迟到的重试。
      when: records('prices').value == ['100', '60']
    - say: { en: '60, then 80.', zh: 先 60 后 80。 }
      when: records('prices').value == ['100', '60', '80']
  explain:
    en: |
      A partition keeps the order of arrival. Idempotence would make that the order of sending, but `acks=1` turns
      it off, with no error.
    zh: 分区保持的是到达顺序。幂等本可以让它等于发送顺序，但 `acks=1` 会关闭幂等，而且不报错。

steps:
  - title: { en: The list price, zh: 原价 }
    say: { en: The kettle costs 100., zh: 水壶售价 100。 }
    show: stage
    speed: 0.25
    do:
      - producer.send: { name: pricing, record: { key: kettle, value: '100' } }
      - until: processed == 1
    check: "query('listBatches', { topic: 'prices', partition: 0, offset: 0, limit: 1 }).batches[0].producerId == -1"
    explain:
      en: |
        The shelf shows {{ shownPrice }}. The batch carries no producer id, which is the sign that idempotence is
        off.
      zh: 价签显示 {{ shownPrice }}。这个批次没有携带生产者 ID，说明幂等是关闭的。

  - title: { en: Two cuts in a row, zh: 连续两次降价 }
    say:
      en: |
        The price drops to 80, and at once to 60. The first request is damaged on its way, and refused with
        `CORRUPT_MESSAGE`, which is retriable.
      zh: 价格降到 80，紧接着又降到 60。第一个请求在途中损坏，被以 `CORRUPT_MESSAGE` 拒绝，这是一个可重试的错误。
    show: stage
    speed: 0.05
    do:
      - request.fail: { api: Produce, clientId: pricing, errorCode: 2 }
      - producer.send-all:
          name: pricing
          intervalMs: 15
          records: [{ key: kettle, value: '80' }, { key: kettle, value: '60' }]
      - until: producer('pricing').sent == 3 && producer('pricing').pending == 0
    check: producer('pricing').retries == 1 && producer('pricing').acknowledged == 3
    explain:
      en: |
        The second request was already in flight when the first was refused. It was appended, and the retry came
        after it. Both sends succeeded.
      zh: 第一个请求被拒绝时，第二个已经在途。它先被追加，重试排在了它后面。两次发送都成功了。

  - title: { en: On the shelf, zh: 货架上 }
    say: { en: The shelf reads the log in order., zh: shelf 按顺序读取日志。 }
    show: ledger
    do:
      - wait: 2s
    check: shownPrice == '80' && reordered == 1
    explain:
      en: The log reads {{ records('prices').value }}, so the shelf shows {{ shownPrice }}.
      zh: 日志里依次是 {{ records('prices').value }}，所以价签显示 {{ shownPrice }}。

explain:
  en: |
    This takes three things together: retries, more than one request in flight, and no idempotence. Setting `acks`
    to 0 or 1 silently turns idempotence off, unless you have asked for it by name.
  zh: 这种乱序需要三个条件同时成立：有重试、在途请求多于一个、没有幂等。把 `acks` 设为 0 或 1 会悄悄关闭幂等，除非你显式要求开启它。

goals:
  - say: { en: 'The log has every price, in the order sent', zh: 日志里有每个价格，且与发送顺序一致 }
    check: logged == ['100', '80', '60']
  - say: { en: The shelf shows the newest price, zh: 价签显示最新的价格 }
    check: shownPrice == '60'

hints:
  - en: Either the broker must be able to see that a batch is missing, or no batch may overtake another.
    zh: 要么让 Broker 能发现缺了一个批次，要么不让任何批次超车。
  - en: Idempotence needs `acks=all`.
    zh: 幂等需要 `acks=all`。

solution:
  say:
    en: |
      With idempotence, the leader saw a gap in the sequence numbers and refused the second batch too, so
      {{ producer('pricing').retries }} batches were sent again, in order. One request in flight also keeps order,
      but is slower and does not stop duplicates. In production, set `enable.idempotence=true`: then a setting that
      conflicts with it is an error at start-up.
    zh: |
      有了幂等，Leader 发现序列号有空缺，把第二个批次也拒绝了，于是 {{ producer('pricing').retries }} 个批次按顺序重发。只允许一个在途请求同样能保序，但更慢，也防不了重复。在生产环境中，请设置 `enable.idempotence=true`：这样，与它冲突的配置会在启动时直接报错。
  change:
    producers: { pricing: { settings: { acks: all, enable.idempotence: true } } }
  others:
    - producers: { pricing: { settings: { acks: all } } }
    - producers: { pricing: { settings: { max.in.flight.requests.per.connection: 1 } } }
  wrong:
    - producers: { pricing: { settings: { retries: 0 } } }
    - producers: { pricing: { settings: { retry.backoff.ms: 0 } } }
    - producers: { pricing: { settings: { acks: all, enable.idempotence: false } } }
