# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: producing
order: 70
title:
  en: One key, two partitions
  zh: 同一个键，两个分区
summary:
  en: Java and librdkafka hash keys differently, so their records for one key part ways.
  zh: Java 与 librdkafka 的哈希算法不同，同一个键的消息就此分道扬镳。

topics:
  carts: { partitions: 4 }
producers:
  java-web:
  python-app: { settings: { lab.partitioner: crc32 } }
consumers:
  basket-1: { group: baskets }
  basket-2: { group: baskets }

measures:
  users:
    is: records('carts').key.unique()
  usersSplit:
    say: { en: Users in two partitions, zh: 分散在两个分区的用户 }
    is: users.count(user => records('carts').filter(r => r.key == user).partition.unique().length > 1)
  cartsTorn:
    say: { en: Carts split between two consumers, zh: 被两个消费者分走的购物车 }
    is: users.count(user => writes('baskets').filter(w => w.key == user).consumer.unique().length > 1)
  stored:
    say: { en: Records in the log, zh: 日志中的消息 }
    is: records('carts').length

intro:
  en: |
    The web site, in Java, writes changes to shopping carts, keyed by user. Two **basket** services each keep their
    users' carts in memory.

    A new mobile back end writes to the same topic with the same keys. It is in Python, on **librdkafka**, whose
    default partitioner is called `lab.partitioner=crc32` here.
  zh: |
    用 Java 写的网站以用户为键，写入购物车的变更。两个 **basket** 服务各自在内存里维护自己那部分用户的购物车。

    新上线的移动端后台用同样的键写同一个主题。它用 Python 编写，底层是 **librdkafka**；这里用 `lab.partitioner=crc32` 表示它的默认分区器。

predict:
  ask:
    en: Both programs send the same key to the same topic. Do the records share a partition?
    zh: 两个程序向同一个主题发送同一个键。这些消息会进入同一个分区吗？
  options:
    - say:
        en: Always, since the broker places records by key.
        zh: 一定会，因为 Broker 按键放置消息。
      when: usersSplit == 0
    - say:
        en: Never, since each producer gets partitions of its own.
        zh: 一定不会，因为每个生产者有自己的分区。
      when: usersSplit == users.length
    - say:
        en: Only by luck, since each client has its own hash.
        zh: 全凭运气，因为各个客户端有各自的哈希算法。
      when: usersSplit > 0 && usersSplit < users.length
  explain:
    en: The client picks the partition, and the broker never checks it against the key.
    zh: 分区由客户端选择，Broker 从不核对它与键是否匹配。

steps:
  - title: { en: On the web site, zh: 在网站上 }
    say:
      en: Eight users each add a book. Java hashes keys with murmur2.
      zh: 八位用户各加购了一本书。Java 用 murmur2 对键做哈希。
    show: records
    focus: carts
    do:
      - producer.start:
          name: java-web
          stream: { count: 8, recordsPerSecond: 3, key: 'user-{{n}}', value: add a book }
      - wait: 2500ms
      - until: producer('java-web').acknowledged == 8
    check: records('carts').partition.unique().length > 1 && users.length == 8
    explain:
      en: |
        The {{ users.length }} users are spread over {{ records('carts').partition.unique().length }} partitions. As
        long as only Java writes, each user stays in one.
      zh: |
        {{ users.length }} 位用户分布在 {{ records('carts').partition.unique().length }} 个分区里。只要写入方只有 Java，每位用户就始终留在同一个分区。

  - title: { en: On the phone, zh: 在手机上 }
    say:
      en: The same users each add a pen. librdkafka hashes keys with CRC-32.
      zh: 同样这些用户又各加购了一支笔。librdkafka 用 CRC-32 对键做哈希。
    show: records
    focus: carts
    do:
      - producer.start:
          name: python-app
          stream: { count: 8, recordsPerSecond: 3, key: 'user-{{n}}', value: add a pen }
      - wait: 2500ms
      - until: producer('python-app').acknowledged == 8
    check: usersSplit > 0
    explain:
      en: Of the {{ users.length }} users, {{ usersSplit }} now have records in two partitions.
      zh: '{{ users.length }} 位用户中，有 {{ usersSplit }} 位的消息分散在两个分区里。'

  - title: { en: Half a cart each, zh: 各拿半个购物车 }
    say: { en: See which service got each user's records., zh: 看看每位用户的消息分别交给了哪个服务。 }
    show: consumers
    do:
      - until: processed >= 16
      - wait: 1s
    check: cartsTorn > 0 && findings.length == 0
    explain:
      en: |
        For {{ cartsTorn }} users, one service has the book and the other has the pen. Nothing was lost, and nothing
        reported an error.
      zh: 有 {{ cartsTorn }} 位用户的书在一个服务里，笔却在另一个服务里。没有消息丢失，也没有任何报错。

explain:
  en: |
    One key means one partition only if every producer agrees on the key's bytes, the hash and the partition count.
    Kafka's protocol prescribes no hash.
  zh: 只有当所有生产者的键字节、哈希算法和分区数都一致时，同一个键才对应同一个分区。Kafka 协议并没有规定哈希算法。

goals:
  - say: { en: Each user's records share a partition, zh: 每位用户的消息都在同一个分区 }
    check: stored == 16 && users.length == 8 && usersSplit == 0
  - say: { en: Both services still have work, zh: 两个服务仍然都有活干 }
    check: consumers.every(c => c.processed > 0)

hints:
  - en: Make one producer hash as the other does.
    zh: 让一个生产者改用另一个的哈希算法。

solution:
  say:
    en: |
      With murmur2 in both, no user is split. In production, set `partitioner=murmur2_random` in clients built on
      librdkafka, before they write to a topic that Java writes too. Change the newcomer: changing the older
      producer moves keys that already have a history.
    zh: |
      两边都用 murmur2 之后，再没有用户被拆开。在生产环境中，基于 librdkafka 的客户端在写入 Java 也在写的主题之前，请先设置 `partitioner=murmur2_random`。要改的是后来者：改动原有的生产者，会让已有历史的键换分区。
  change:
    producers: { python-app: { settings: { lab.partitioner: murmur2 } } }
  others:
    - producers: { java-web: { settings: { lab.partitioner: crc32 } } }
  wrong:
    - producers: { python-app: { settings: { partitioner.ignore.keys: true } } }
    - producers:
        java-web: &allInOne { partitioner: 'function partition(topic) { return 0; }' }
        python-app: *allInOne
