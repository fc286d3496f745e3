# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: producing
order: 60
title:
  en: One more partition, and the balance is wrong
  zh: 多加一个分区，余额就错了
summary:
  en: Adding partitions moves keys, and a key's new records can overtake its old ones.
  zh: 增加分区会改变键的去向，同一个键的新消息可能超过旧消息。

topics:
  balances: { partitions: 3 }
producers:
  bank: { settings: { metadata.max.age.ms: 500 } }
consumers:
  teller-1: &teller { group: tellers, workMs: 700, sink: upsert, settings: { metadata.max.age.ms: 500 } }
  teller-2: *teller
  teller-3: *teller
locked: [consumers.*.workMs, producers.bank.settings.metadata.max.age.ms]

choices:
  growWhen:
    say: { en: When the partition is added, zh: 何时增加分区 }
    options:
      busy: { en: 'At once, while there is a backlog', zh: 立即增加，不管积压 }
      drained:
        en: After pausing the bank until the backlog is gone
        zh: 先暂停 bank，等积压清空后再增加

measures:
  shownBalance:
    say: { en: The balance that the customer sees, zh: 顾客看到的余额 }
    is: writes('tellers').at(-1).value
  balances:
    say: { en: 'Balances, as first processed', zh: 各条余额首次处理的顺序 }
    is: writes('tellers').value.unique()

intro:
  en: |
    A **bank** writes each new balance of an account, keyed by the account. Three **tellers** copy the balances to
    the app's database. They are falling behind, so somebody adds a fourth partition.

    These clients look for new partitions twice a second. By default it takes up to five minutes.
  zh: |
    **bank** 以账户为键，写入账户的每个新余额。三个 **teller** 把余额同步到 App 的数据库。它们有些跟不上，于是有人加了第四个分区。

    这里的客户端每秒检查两次有没有新分区，默认情况下最长要五分钟。

predict:
  ask:
    en: An account's records are in one partition. What does adding a partition do to that account?
    zh: 某个账户的消息都在一个分区里。增加分区对这个账户有什么影响？
  options:
    - say: { en: 'It may move, and its old records stay behind.', zh: 它可能换分区，而旧消息留在原地。 }
      when: newest.partition != oldPartition && records('balances', oldPartition).length == 8
    - say: { en: Nothing. A key keeps its partition for good., zh: 没有影响，键永远留在原来的分区。 }
      when: newest.partition == oldPartition
    - say:
        en: It may move, and Kafka moves its old records with it.
        zh: 它可能换分区，Kafka 会把旧消息一起搬过去。
      when: newest.partition != oldPartition && records('balances', oldPartition).length == 0
  explain:
    en: |
      The partition is the key's hash modulo the partition count. Kafka keeps no table of keys, and never moves a
      record to another partition.
    zh: 分区等于键的哈希值对分区数取模。Kafka 不记录键与分区的对应关系，也从不把消息挪到别的分区。

steps:
  - title: { en: A backlog, zh: 出现积压 }
    say: { en: One account changes eight times in quick succession., zh: 某个账户的余额接连变动了八次。 }
    show: stage
    do:
      - producer.start:
          name: bank
          stream: { count: 8, recordsPerSecond: 10, key: account-1, value: '{{n}}00' }
      - wait: 1s
      - until: producer('bank').acknowledged == 8
      - remember: { oldPartition: "records('balances')[0].partition" }
    check: records('balances', oldPartition).length == 8 && processed < 3
    explain:
      en: All are in partition {{ oldPartition }}, in order. Its teller has {{ 8 - processed }} still to do.
      zh: 它们按顺序排在分区 {{ oldPartition }} 里，负责的 teller 还有 {{ 8 - processed }} 条没处理。

  - title: { en: The topic grows, zh: 主题扩容 }
    say:
      en: A fourth partition is added. Then the account's balance changes once more, to 900.
      zh: 增加第四个分区。随后，这个账户的余额又变了一次，变为 900。
    show: stage
    do:
      - until: processed >= 8
        if: growWhen == 'drained'
      - topic.add-partitions: { topic: balances, partitions: 4 }
      - wait: 1s
      - remember: { unreadAtMove: 8 - processed }
      - producer.send: { name: bank, record: { key: account-1, value: '900' } }
        as: newest
    check: newest.partition != oldPartition && unreadAtMove > 0
    explain:
      en: |
        The same key now goes to partition {{ newest.partition }}, while {{ unreadAtMove }} older balances wait in
        partition {{ oldPartition }}.
      zh: 同一个键现在进入了分区 {{ newest.partition }}，而分区 {{ oldPartition }} 里还有 {{ unreadAtMove }} 条更早的余额在排队。

  - title: { en: The tellers finish, zh: teller 处理完毕 }
    say:
      en: Each write replaces the account's row, so the last one wins.
      zh: 每次写入都会覆盖该账户的那一行，所以以最后一次为准。
    show: consumers
    do:
      - until: writes('tellers').value.unique().length == 9
    check: shownBalance != '900'
    explain:
      en: The balance is 900, and the app shows {{ shownBalance }}.
      zh: 实际余额是 900，App 上显示的却是 {{ shownBalance }}。

explain:
  en: |
    A key stays in one partition only while the partition count stays the same. Across a change, its history lies in
    two logs, which have no order between them.
  zh: 只有分区数不变，同一个键才会留在同一个分区。分区数一变，它的历史就分散在两份日志里，而两份日志之间没有顺序。

goals:
  - say: { en: 'Every balance is processed, and the newest last', zh: 每条余额都被处理，且最新的排在最后 }
    check: balances == range(1, 10).map(n => n + '00') && shownBalance == '900'
  - say: { en: The key never has unread records in two partitions, zh: 这个键不会同时在两个分区里有未读消息 }
    check: newest.partition == oldPartition || unreadAtMove <= 0

hints:
  - en: The move does harm only while older records of the key are unread.
    zh: 只有当这个键还有旧消息未读时，换分区才会造成危害。

solution:
  say:
    en: |
      With the old partition drained first, there is nothing to overtake, and the app shows {{ shownBalance }}. In
      production, give a keyed topic enough partitions from the start. If it must grow, pause the producers until
      the lag is zero, or move to a new topic.
    zh: 先把旧分区消费完，就没有可被超过的消息了，App 显示 {{ shownBalance }}。在生产环境中，带键的主题一开始就要留足分区。如果必须扩容，就暂停生产者直到积压为零，或者迁移到新主题。
  change:
    choices: { growWhen: drained }
  others:
    - producers:
        bank:
          partitioner: |
            function partition(topic, key) {
              return [...key].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % 3;
            }
  wrong:
    - producers: { bank: { settings: { max.in.flight.requests.per.connection: 1 } } }
