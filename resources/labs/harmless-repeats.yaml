# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: consuming
order: 110
title:
  en: Making repeats harmless
  zh: 让重复变得无害
summary:
  en: An upsert cures one table, and ruins another. That one needs a stored offset.
  zh: upsert 能治好一张表，却会毁掉另一张；后者需要把偏移量一起存下。

topics:
  signups: { replicas: [[0, 1, 2]] }
  deposits: { replicas: [[1, 2, 0]] }
producers:
  site:
  bank: { topic: deposits }
consumers:
  directory: { commit: after-work, workMs: 400, stopped: true }
  books: { topics: [deposits], commit: after-work, workMs: 400, stopped: true }

measures:
  customers:
    say: { en: Rows in the directory, zh: 客户名录的行数 }
    is: rows('directory').length
  total:
    say: { en: Money in the books, zh: 账上的总金额 }
    is: rows('books').sum(r => json(r.value))
  paidIn:
    is: records('deposits').sum(r => json(r.value))
  listedOffsets:
    say: { en: Offsets in the directory, zh: 名录中的偏移量 }
    is: rows('directory').offset.sorted()
  bookedOffsets:
    say: { en: Offsets in the books, zh: 账上的偏移量 }
    is: rows('books').offset.sorted()

intro:
  en: |
    A consumer that commits after its work will see some records twice. So the cure has to lie in the sink.

    Two services each insert a row for every record. The **directory** stores sign-ups, and the **books** store
    deposits. Both topics are keyed by customer.
  zh: |
    处理完再提交的消费者，难免会把一些消息看到两遍，所以只能在下游存储里想办法。

    两个服务都是每条消息插入一行：**directory** 保存注册信息，**books** 保存存款。两个主题都以客户为键。

steps:
  - title: { en: Two kinds of record, zh: 两种消息 }
    say:
      en: Customers sign up and pay money in. Look at the keys of the deposits.
      zh: 客户注册、存款。留意存款消息的键。
    show: records
    focus: deposits
    do:
      - producer.start:
          name: site
          stream: { count: 6, recordsPerSecond: 4, key: 'customer-{{n}}', value: 'address {{n}}' }
      - producer.start:
          name: bank
          stream: { count: 6, recordsPerSecond: 4, key: 'customer-{{cycle:1|2}}', value: '100' }
      - until: acknowledged == 12 && partition('deposits').highWatermark == 6 && partition('signups').highWatermark == 6
    check: records('signups').key.unique().length == 6 && records('deposits').key.unique().length == 2 && paidIn == 600
    explain:
      en: |
        Each sign-up has a key of its own. The {{ records('deposits').length }} deposits share
        {{ records('deposits').key.unique().length }} keys, and come to {{ paidIn }}.
      zh: 每条注册消息的键都不同。{{ records('deposits').length }} 笔存款则只有 {{ records('deposits').key.unique().length }} 个键，合计 {{ paidIn }}。

  - title: { en: Both crash, zh: 双双崩溃 }
    say:
      en: Each service writes four rows, and dies before it commits.
      zh: 两个服务各写入四行，还没提交就崩溃了。
    show: consumers
    focus: books
    do:
      - consumer.arm: { name: directory, crash: { point: after-work, atRecord: 4 } }
      - consumer.arm: { name: books, crash: { point: after-work, atRecord: 4 } }
      - consumer.start: directory
      - consumer.start: books
      - until: consumers.every(c => c.state == 'crashed')
    check: total == 400 && customers == 4 && committed('books', 'deposits') == null
    explain:
      en: |
        The books hold {{ total }}, and the group has no commit. The database and Kafka now disagree about how far the
        work has got.
      zh: 账上已有 {{ total }}，消费者组却没有任何提交。对于处理到了哪里，数据库和 Kafka 各执一词。

  - title: { en: Both start again, zh: 双双重启 }
    say: { en: They go on from what Kafka knows., zh: 它们按 Kafka 记录的进度继续。 }
    show: consumers
    focus: books
    speed: 4
    predict:
      ask:
        en: Customers paid in {{ paidIn }}. How much will the books show?
        zh: 客户一共存入 {{ paidIn }}。账上最后会是多少？
      number: total
    do:
      - consumer.start: directory
      - consumer.start: books
      - until: consumers.every(c => c.state == 'running') && groups.every(g => g.totalLag == 0)
      - wait: 1s
    check: total == 1000 && customers == 10
    explain:
      en: |
        The books show {{ total }}, and the directory has {{ customers }} rows for {{ records('signups').length }}
        customers.
      zh: 账上是 {{ total }}；客户只有 {{ records('signups').length }} 位，名录里却有 {{ customers }} 行。

explain:
  en: |
    There are two cures. An **upsert** writes by a key, so a repeat replaces its own row. A **stored offset** is
    written in the same database transaction as the row, and the consumer calls `seek()` to it whenever it gets the
    partition.

    In production, upsert where the key names the very fact that the record states. Otherwise give each event an id,
    or store the offset. The producer's idempotence and Kafka's transactions do not reach into your database.
  zh: |
    办法有两种。**upsert** 按键写入，重复的消息只会覆盖自己那一行。**保存偏移量**则是把偏移量和数据写在同一个数据库事务里，消费者每次拿到分区就 `seek()` 到那里。

    在生产环境中，如果键正好标识了消息所陈述的那件事，就用 upsert；否则给每个事件一个 ID，或者保存偏移量。生产者的幂等和 Kafka 的事务都管不到你的数据库。

goals:
  - say: { en: The directory has one row for each customer, zh: 名录里每位客户恰好一行 }
    check: listedOffsets == range(0, 6)
  - say: { en: The books hold each deposit once, zh: 每笔存款恰好入账一次 }
    check: bookedOffsets == range(0, 6) && total == 600
locked: [consumers.*.commit, consumers.*.shape]

hints:
  - en: Change how each service writes to its sink. Try an upsert for both, and read the books.
    zh: 改变两个服务写下游存储的方式。先都试试 upsert，再看看账。
  - en: Two deposits by one customer have the same key. What does tell them apart?
    zh: 同一位客户的两笔存款，键是相同的。能区分它们的是什么？

solution:
  say:
    en: |
      The directory upserts, and has {{ customers }} rows. The books store their offset with each row, and come to
      {{ total }}. An upsert there would keep only each customer's last deposit.
    zh: directory 用 upsert，共 {{ customers }} 行。books 把偏移量随每一行一起保存，合计 {{ total }}。如果 books 也用 upsert，每位客户就只剩最后一笔存款。
  change:
    consumers: { directory: { sink: upsert }, books: { sink: store-offset } }
  others:
    - consumers: { directory: { sink: store-offset }, books: { sink: store-offset } }
    - consumers: { directory: { sink: upsert }, books: { sink: upsert } }
      producers:
        bank:
          interceptors:
            - |
              let count = 0;
              function onSend(record) {
                return { ...record, key: `deposit-${++count}` };
              }
  wrong:
    - consumers: { directory: { sink: upsert }, books: { sink: upsert } }
    - consumers: { directory: { sink: upsert }, books: { settings: { max.poll.records: 1 } } }
    - consumers: { directory: { sink: upsert }, books: { settings: { isolation.level: read_committed } } }
