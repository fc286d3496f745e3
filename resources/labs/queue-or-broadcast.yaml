# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: basics
order: 20
title:
  en: The mailer that stole orders
  zh: 抢走订单的邮件服务
summary:
  en: One group is a queue, and several are publish-subscribe. A copied group.id mixes them up.
  zh: 一个消费者组是队列，多个组是发布订阅。照抄 group.id 会把两者搅在一起。

topics:
  orders: { partitions: 3 }
producers:
  shop: { settings: { lab.partitioner: round-robin } }
consumers:
  packer-1: { group: packing }
  packer-2: { group: packing }
  mailer: { group: packing, stopped: true }
open: [consumers.*.group]

measures:
  packed:
    say: { en: Orders packed, zh: 已打包的订单 }
    is: consumer('packer-1').processed + consumer('packer-2').processed
  mailed:
    say: { en: New orders mailed, zh: 已发邮件的新订单 }
    is: writes(consumer('mailer').spec.group).count(w => w.consumer == 'mailer' && w.value.startsWith('new'))

intro:
  en: |
    Two **packers** read the topic `orders`, which has {{ topic('orders').partitions.length }} partitions. They have
    the same `group.id`, so they form one **consumer group**.

    Today a **mailer** is added, to send a confirmation for every order. Its author copied a packer's settings.
  zh: |
    两个打包服务 **packer** 读取主题 `orders`，它有 {{ topic('orders').partitions.length }} 个分区。两者的 `group.id` 相同，因此组成一个**消费者组**。

    今天要上线邮件服务 **mailer**，为每笔订单发送确认邮件。它的作者照抄了 packer 的配置。

predict:
  ask:
    en: The mailer subscribes to `orders` too. Who gets each new order?
    zh: mailer 也订阅了 `orders`。每笔新订单会交给谁？
  options:
    - say: { en: 'The mailer, and one of the packers.', zh: mailer，以及其中一个 packer。 }
      when: mailed == 6 && packed == 12
    - say: { en: 'All three, since all three subscribe.', zh: 三个都会收到，因为它们都订阅了。 }
      when: mailed == 6 && packed > 12
    - say: { en: Only one of the three., zh: 只交给三者之一。 }
      when: mailed + packed == 12
  explain:
    en: Kafka delivers to groups, and not to programs. It cannot tell that the mailer does a different job.
    zh: Kafka 按消费者组投递，而不是按程序投递。它并不知道 mailer 干的是另一件事。

steps:
  - title: { en: A group is a queue, zh: 一个组就是一个队列 }
    say:
      en: Six orders come in. Within a group, each partition is read by one member.
      zh: 来了六笔订单。在一个组内，每个分区只由一个成员读取。
    show: stage
    do:
      - producer.start:
          name: shop
          stream: { count: 6, recordsPerSecond: 2, value: 'order {{n}}' }
      - wait: 3s
      - until: packed >= 6
    check: packed == 6 && consumer('packer-1').processed > 0 && consumer('packer-2').processed > 0
    explain:
      en: |
        The packers shared the work: {{ consumer('packer-1').processed }} orders for one, and
        {{ consumer('packer-2').processed }} for the other.
      zh: 两个 packer 分担了工作：一个处理 {{ consumer('packer-1').processed }} 笔，另一个处理 {{ consumer('packer-2').processed }} 笔。

  - title: { en: The mailer starts, zh: mailer 上线 }
    say:
      en: The mailer joins the group that its settings name.
      zh: mailer 加入它的配置所指定的组。
    show: groups
    focus: packing
    do:
      - consumer.start: mailer
      - wait: 2s
      - until: consumers.every(c => c.state == 'running') && consumer('mailer').assignment.length > 0
    check: consumers.every(c => c.assignment.length == 1)
    explain:
      en: |
        The partitions were dealt out again, and the mailer took {{ consumer('mailer').assignment.length }} from the
        packers.
      zh: 分区被重新分配，mailer 从 packer 手里拿走了 {{ consumer('mailer').assignment.length }} 个。

  - title: { en: New orders, zh: 新的订单 }
    say:
      en: Six more orders come in. Each needs a parcel and a mail.
      zh: 又来了六笔订单，每笔都要打包，也都要发邮件。
    show: stage
    do:
      - producer.start:
          name: shop
          stream: { count: 6, recordsPerSecond: 2, value: 'new order {{n}}' }
      - wait: 3s
      - until: producer('shop').acknowledged == 12
      - wait: 500ms
    check: mailed == 2 && packed == 10 && findings.length == 0
    explain:
      en: |
        Of the new orders, {{ mailed }} got a mail and no parcel, and {{ packed - 6 }} got a parcel and no mail. The
        **ledger**, which lists lost and repeated records, finds nothing wrong, since the group did process every
        record.
      zh: 新订单中，{{ mailed }} 笔有邮件没包裹，{{ packed - 6 }} 笔有包裹没邮件。记录丢失与重复的**账本**却没有任何发现，因为这个组确实处理了每一条消息。

explain:
  en: |
    Kafka has no queue mode and no broadcast mode. Members of one group share the records, and each group gets all
    of them. The `group.id` alone decides which you have.
  zh: Kafka 没有“队列模式”和“广播模式”之分。同一个组的成员分担消息，而每个组都能得到全部消息。是哪一种，只取决于 `group.id`。

goals:
  - say: { en: 'Every order is packed, once', zh: 每笔订单恰好打包一次 }
    check: packed == 12
  - say: { en: Every new order gets its mail, zh: 每笔新订单都发了邮件 }
    check: mailed == 6

hints:
  - en: Which of these consumers do the same job, and which does another?
    zh: 这些消费者中，哪些在做同一件事，哪个在做另一件事？
  - en: Give the mailer a group of its own.
    zh: 让 mailer 使用自己的消费者组。

solution:
  say:
    en: |
      In its own group the mailer gets all {{ mailed }} new orders, while the packers still share theirs. In
      production, name the group after the job: one `group.id` for each service, the same in all its instances.
    zh: 有了自己的组，mailer 收到了全部 {{ mailed }} 笔新订单，两个 packer 仍然分担工作。在生产环境中，请按职责给组命名：每个服务一个 `group.id`，它的所有实例共用。
  change:
    consumers: { mailer: { group: mailing } }
  others:
    - consumers: { packer-1: { group: warehouse }, packer-2: { group: warehouse } }
  wrong:
    - consumers: { mailer: { group: mailing }, packer-2: { group: packing-2 } }
