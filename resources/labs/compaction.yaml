# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: storage
order: 30
title:
  en: A log that keeps the last word
  zh: 只留最后一句话的日志
summary:
  en: Compaction keeps each key's newest record, later and less tidily than you might think.
  zh: 压实会保留每个键的最新消息，只是比你想的更晚，也没那么彻底。

cluster:
  settings: { log.cleaner.backoff.ms: 1000 }
topics:
  stock:
    replicas: [[0, 1, 2]]
    settings: { cleanup.policy: compact, segment.ms: 5000 }
producers:
  warehouse:
consumers:
  shop: { sink: upsert, workMs: 300, stopped: true }

measures:
  kept:
    is: records('stock')

intro:
  en: |
    A **warehouse** writes the stock of a product whenever it changes, keyed by the product. Only the newest count
    matters, however old it is. So the topic has `cleanup.policy=compact`, and deletes nothing by age.

    A write starts a new segment once the active one is older than `segment.ms`:
    {{ topic('stock').overrides['segment.ms'] }} ms here, and seven days by default.
  zh: |
    每当商品库存变化，**warehouse** 就以商品为键写入最新数量。只有最新的数量有用，不论它是多久以前写的。因此主题设置了 `cleanup.policy=compact`，不按时间删除任何消息。

    活跃日志段的年龄超过 `segment.ms` 后，下一次写入就会开启新的日志段。这里是 {{ topic('stock').overrides['segment.ms'] }} 毫秒，默认是七天。

steps:
  - title: { en: Counts change, zh: 库存在变 }
    say:
      en: Six counts are written, for three products. Then the cleaner is given time to run.
      zh: 为三种商品写入六条库存记录，然后给清理线程留出运行的时间。
    show: records
    focus: stock
    predict:
      ask:
        en: Six records with three keys. How many does the topic hold a few seconds later?
        zh: 六条消息，三个键。几秒之后，主题里有几条？
      number: kept.length
      explain:
        en: A write replaces nothing. The cleaner removes old values later, and never from the active segment.
        zh: 写入不会覆盖任何东西。旧值由清理线程事后移除，而它从不碰活跃日志段。
    do:
      - producer.send-all:
          name: warehouse
          intervalMs: 400
          records:
            - { key: tea, value: '9' }
            - { key: rice, value: '40' }
            - { key: tea, value: '8' }
            - { key: salt, value: '5' }
            - { key: tea, value: '7' }
            - { key: salt, value: '4' }
      - until: producer('warehouse').acknowledged == 6
      - wait: 4s
    check: kept.length == 6 && segments('stock').length == 1
    explain:
      en: All {{ kept.length }} are there, since the log has only its active segment.
      zh: '{{ kept.length }} 条全都在，因为日志只有一个活跃日志段。'

  - title: { en: The segment rolls, zh: 日志段滚动 }
    say:
      en: One more count for tea starts a new segment. Now the cleaner can rewrite the old one.
      zh: 再写入一条 tea 的库存，开启了新的日志段。现在清理线程可以重写旧的那个了。
    show: replicas
    focus: stock
    predict:
      ask:
        en: What happens to the offsets of the records that are kept?
        zh: 保留下来的消息，偏移量会怎样？
      options:
        - say: { en: They are renumbered from 0., zh: 从 0 开始重新编号。 }
          when: kept.offset == range(0, kept.length)
        - say: { en: 'They are appended again, with new offsets.', zh: 被重新追加，得到新的偏移量。 }
          when: kept.offset.max() > 6
        - say: { en: 'They stay as they were, with gaps between them.', zh: 保持不变，中间留下空洞。 }
          when: kept.offset == [1, 4, 5, 6]
    do:
      - producer.send: { name: warehouse, record: { key: tea, value: '6' } }
      - until: kept.length < 7
      - wait: 2s
    check: kept.offset == [1, 4, 5, 6] && kept.filter(r => r.key == 'tea').value == ['7', '6']
    explain:
      en: |
        The offsets left are {{ kept.offset }}. Tea still has {{ kept.count(r => r.key == 'tea') }} records, since
        the cleaner does not look into the active segment, where its newest is.
      zh: 剩下的偏移量是 {{ kept.offset }}。tea 仍有 {{ kept.count(r => r.key == 'tea') }} 条消息，因为它最新的那条在活跃日志段里，清理线程不会去看。

  - title: { en: A new reader, zh: 新的读取者 }
    say:
      en: The shop starts with an empty table, and reads the topic from its beginning.
      zh: shop 带着一张空表启动，从头读取这个主题。
    show: consumers
    do:
      - consumer.start: shop
      - until: processed == 4
    check: rows('shop').map(r => r.key + '=' + r.value).sorted() == ['rice=40', 'salt=4', 'tea=6'] && skipped == 0
    explain:
      en: |
        It read {{ processed }} of the {{ producer('warehouse').acknowledged }} records ever written, and has the
        right count for every product.
      zh: 总共写入过 {{ producer('warehouse').acknowledged }} 条消息，它只读了 {{ processed }} 条，就得到了每种商品的正确库存。

  - title: { en: A record with no key, zh: 没有键的消息 }
    say: { en: 'Somebody writes a count, and forgets the key.', zh: 有人写入一条库存，却忘了设置键。 }
    show: producers
    focus: warehouse
    speed: 0.25
    do:
      - producer.send: { name: warehouse, record: { value: '12' } }
        mayFail: true
        as: keyless
    check: keyless.error.includes('needs a key') && kept.length == 4
    explain:
      en: The broker refuses it with `INVALID_RECORD`. A compacted topic needs a key on every record.
      zh: Broker 以 `INVALID_RECORD` 拒绝了它。压实主题中的每条消息都必须有键。

explain:
  en: |
    Compaction promises *at least* the newest record of each key. It does not promise only that one, so it is no way
    to remove duplicates.

    In production, compact topics that hold state, as Kafka does with `__consumer_offsets`, and have readers
    overwrite by key. Never compact a topic in which every event counts.
  zh: |
    压实保证的是每个键*至少*留下最新的一条，并不保证只留这一条，所以不能拿它来去重。

    在生产环境中，保存状态的主题适合压实，Kafka 自己的 `__consumer_offsets` 就是如此；读取者应当按键覆盖写入。每个事件都不可缺少的主题，千万不要压实。
