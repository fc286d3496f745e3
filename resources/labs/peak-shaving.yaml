# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: tour
track: basics
order: 30
title:
  en: A flash sale and a slow database
  zh: 秒杀遇上慢数据库
summary:
  en: 'Decoupling and peak shaving: the log takes the rush, and the consumer keeps its own pace.'
  zh: 解耦与削峰：洪峰由日志承接，消费者按自己的节奏处理。

topics:
  orders: { partitions: 1 }
producers:
  shop:
consumers:
  database: { commit: after-work, workMs: 100, settings: { max.poll.records: 5 } }

measures:
  waiting:
    say: { en: Orders waiting in the topic, zh: 在主题中等待的订单 }
    is: producer('shop').acknowledged - processed

intro:
  en: |
    The **shop** used to write each order straight to its database, and fell over whenever that did. Now it writes
    to the topic `orders`, and the consumer **database** stores them, at most
    {{ 1000 / consumer('database').spec.workMs }} a second.
  zh: |
    **shop** 过去把每笔订单直接写入数据库，数据库一倒，它也跟着倒。现在它改写主题 `orders`，由消费者 **database** 负责入库，每秒最多 {{ 1000 / consumer('database').spec.workMs }} 笔。

steps:
  - title: { en: The sale opens, zh: 秒杀开始 }
    say:
      en: Eighty orders arrive within two seconds, far more than the database can take.
      zh: 两秒之内涌入八十笔订单，远远超出数据库的能力。
    show: stage
    predict:
      ask:
        en: What happens to the orders that the database cannot keep up with?
        zh: 数据库来不及处理的订单会怎样？
      options:
        - say:
            en: Kafka slows the shop down to the database's pace.
            zh: Kafka 会让 shop 减速到数据库的节奏。
          when: rushMs > 6000
        - say:
            en: Kafka pushes them to the consumer, which is swamped.
            zh: Kafka 把它们推给消费者，把消费者压垮。
          when: consumer('database').queued > 5
        - say:
            en: They are acknowledged at once, and wait in the log.
            zh: 它们立刻得到确认，然后在日志里排队。
          when: rushMs < 3000 && waiting > 50 && consumer('database').queued <= 5
      explain:
        en: Consumers pull. A broker never pushes records, and never makes a producer wait for a consumer.
        zh: 消费者是主动拉取的。Broker 从不推送消息，也从不让生产者等待消费者。
    do:
      - remember: { openedAtMs: now }
      - producer.start:
          name: shop
          stream: { count: 80, recordsPerSecond: 40, value: 'order {{n}}' }
      - until: producer('shop').acknowledged == 80
      - remember: { rushMs: now - openedAtMs }
    check: rushMs < 3000 && waiting > 50 && producer('shop').failed == 0
    explain:
      en: |
        Every customer had an answer within {{ round(rushMs / 1000, 1) }} seconds of the opening. The database has
        stored {{ processed }} orders, and {{ waiting }} wait. Its commit lag also counts those stored since its last commit.
      zh: 开抢后 {{ round(rushMs / 1000, 1) }} 秒内，所有顾客都得到了答复。数据库已存入 {{ processed }} 笔，还有 {{ waiting }} 笔在等待。未提交积压还算上了上次提交之后存入的那几笔。

  - title: { en: The backlog drains, zh: 积压逐渐消化 }
    say:
      en: The distance from a group's committed offset to the end of the log is its **lag**. Watch it fall.
      zh: 消费者组已提交的偏移量与日志末端之间的距离，叫作**积压**（lag）。看着它降下来。
    show: groups
    focus: database
    do:
      - until: processed == 80 && group('database').totalLag == 0
      - remember: { drainedMs: now - openedAtMs }
    check: drainedMs > 3 * rushMs
    explain:
      en: |
        A rush of {{ round(rushMs / 1000) }} seconds became {{ round(drainedMs / 1000) }} seconds of steady work.
        That is **peak shaving**.
      zh: '{{ round(rushMs / 1000) }} 秒的洪峰变成了 {{ round(drainedMs / 1000) }} 秒的平稳负载。这就是**削峰**。'

  - title: { en: The database goes down for maintenance, zh: 数据库停机维护 }
    say:
      en: The consumer is stopped, and ten more orders come in.
      zh: 消费者停止了，这时又来了十笔订单。
    show: stage
    do:
      - consumer.stop: database
      - producer.start:
          name: shop
          stream: { count: 10, recordsPerSecond: 4, value: 'order {{seq:81}}' }
      - until: producer('shop').acknowledged == 90
    check: waiting == 10 && producer('shop').failed == 0
    explain:
      en: |
        The shop noticed nothing, and {{ waiting }} orders wait. Neither side needs the other to be up. That is
        **decoupling**.
      zh: shop 毫无察觉，{{ waiting }} 笔订单在等待。双方都不需要对方在线，这就是**解耦**。

  - title: { en: It comes back, zh: 维护结束 }
    say:
      en: The consumer starts again, from its committed offset.
      zh: 消费者重新启动，从已提交的偏移量继续。
    show: consumers
    do:
      - consumer.start: database
      - until: processed >= 90
    check: rows('database').offset == range(0, 90)
    explain:
      en: All {{ processed }} orders are stored, once each and in order.
      zh: '{{ processed }} 笔订单全部入库，不重不漏，顺序不变。'

explain:
  en: |
    Kafka turns overload into delay. It adds no capacity: if the average rate is above the consumer's, the lag grows
    without end.

    In production, alert on lag that keeps growing, and keep records for longer than the worst outage plus the time
    to catch up.
  zh: |
    Kafka 把过载变成了延迟，但它不会增加处理能力：如果平均流量高于消费者的速度，积压就会无限增长。

    在生产环境中，请对持续增长的积压设置告警，并让消息的保留时间长于“最坏的停机时间加上追赶时间”。
