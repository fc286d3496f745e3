# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: producing
order: 100
title:
  en: Declined, and paid all the same
  zh: 提示失败，钱却扣了
summary:
  en: acks=all waits for the whole ISR. A send that times out meanwhile may be in the log.
  zh: acks=all 要等整个 ISR。等待期间超时的发送，可能已经写进了日志。

topics:
  payments: { replicas: [[0, 1, 2]], settings: { min.insync.replicas: 2 } }
producers:
  checkout: { settings: { acks: all, request.timeout.ms: 1000, delivery.timeout.ms: 3000 } }
consumers:
  bank:

measures:
  charged:
    say: { en: Payments charged, zh: 已扣款的付款 }
    is: consumer('bank').processed
  declined:
    say: { en: Payments reported as failed, zh: 报告失败的付款 }
    is: producer('checkout').failed
  charges:
    say: { en: Payments at the bank, zh: 银行收到的付款 }
    is: rows('bank').value
  paid:
    say: { en: Payments reported as paid, zh: 报告成功的付款 }
    is: producer('checkout').acknowledged
  acknowledgedTooEarly:
    say: { en: Acknowledged before the ISR had them, zh: ISR 收到之前就确认的付款 }

intro:
  en: |
    **Checkout** has learnt its lesson, and uses `acks=all`. The topic has three replicas and
    `min.insync.replicas=2`. So that no customer waits long, checkout gives up on a payment after
    {{ producer('checkout').spec.settings['delivery.timeout.ms'] }} ms, its `delivery.timeout.ms`.
  zh: |
    **checkout** 吸取了教训，改用 `acks=all`。主题有三个副本，`min.insync.replicas=2`。为了不让顾客久等，checkout 把 `delivery.timeout.ms` 设为 {{ producer('checkout').spec.settings['delivery.timeout.ms'] }} 毫秒，超时就放弃这笔付款。

steps:
  - title: { en: What "all" waits for, zh: “all”在等什么 }
    say:
      en: Follow one payment. The leader holds its answer until the followers have fetched the record.
      zh: 跟随一笔付款。Leader 要等 Follower 拉取到这条消息，才会应答。
    show: stage
    speed: 0.05
    do:
      - producer.send: { name: checkout, record: { value: payment 1 } }
    check: partition('payments').logs.logEndOffset == [1, 1, 1]
    explain:
      en: By the time checkout heard of success, every replica had the record.
      zh: checkout 得知成功时，每个副本都已经有了这条消息。

  - title: { en: One follower stalls, zh: 一个 Follower 停滞 }
    say:
      en: Broker 2 stops fetching, and a second payment is sent.
      zh: Broker 2 停止拉取，这时发出第二笔付款。
    show: stage
    predict:
      ask:
        en: Two replicas get the record, and `min.insync.replicas` is 2. Is it acknowledged?
        zh: 两个副本收到了消息，而 `min.insync.replicas` 是 2。它会得到确认吗？
      options:
        - say: { en: 'Yes, two replicas are enough.', zh: 会，两个副本就够了。 }
          when: producer('checkout').acknowledged == 2
        - say: { en: 'No, the leader refuses it at once.', zh: 不会，Leader 立刻拒绝它。 }
          when: replica('payments', 0, 0).logEndOffset == 1
        - say: { en: 'No, the leader waits for the third.', zh: 不会，Leader 还在等第三个。 }
          when: producer('checkout').acknowledged == 1 && replica('payments', 0, 0).logEndOffset == 2
      explain:
        en: |
          The word "all" means the whole ISR, and a stalled follower stays in it for 30 seconds or more by default.
          `min.insync.replicas` is a floor on the size of the ISR, not a quorum.
        zh: “all”指的是整个 ISR，而停滞的 Follower 默认还会在其中留 30 秒以上。`min.insync.replicas` 是 ISR 大小的下限，不是法定票数。
    do:
      - net.stall: 2
      - producer.send-all: { name: checkout, records: [{ value: payment 2 }] }
      - until: replica('payments', 0, 1).logEndOffset >= 2
      - wait: 100ms
      - remember:
          acknowledgedTooEarly: producer('checkout').acknowledged - partition('payments').highWatermark
      - wait: 5s
    check:
      - partition('payments').logs.logEndOffset == [2, 2, 1] && partition('payments').isr.length == 3
      - declined == 1 && charged == 1
    explain:
      en: |
        Checkout ran out of time, and told the customer that the payment had failed. But look at the logs of brokers
        0 and 1.
      zh: checkout 等到超时，告诉顾客付款失败。可是，请看看 Broker 0 和 1 的日志。

  - title: { en: The follower catches up, zh: Follower 追了上来 }
    say: { en: Broker 2 fetches again., zh: Broker 2 恢复拉取。 }
    show: ledger
    predict:
      ask: { en: What becomes of the payment that was reported as failed?, zh: 那笔报告失败的付款会怎样？ }
      options:
        - say: { en: The leader rolls it back., zh: Leader 把它回滚。 }
          when: records('payments').length == 1
        - say: { en: 'It stays in the log, hidden from consumers.', zh: 它留在日志里，但消费者看不到。 }
          when: records('payments').length == 2 && charged == 1
        - say: { en: 'The bank reads it, and charges the card.', zh: bank 读到它，照常扣款。 }
          when: charged == 2
    do:
      - net.heal
      - until: partition('payments').isr.length == 3 && producer('checkout').pending == 0
      - wait: 2s
    check: writtenDespiteError == 1 && charged == 2
    explain:
      en: |
        The bank charged {{ charged }} payments, and checkout knows of {{ producer('checkout').acknowledged }}. A
        timeout undoes nothing.
      zh: bank 扣了 {{ charged }} 笔款，checkout 却只知道 {{ producer('checkout').acknowledged }} 笔。超时不会撤销任何东西。

explain:
  en: |
    With `acks=all`, success means that the record is safe. A timeout means only that the producer does not know. A
    customer who now pays again is charged twice.
  zh: 使用 `acks=all` 时，成功意味着消息已经安全；超时却只意味着生产者不知道结果。顾客如果再付一次，就会被扣两次款。

goals:
  - say: { en: 'Both payments are charged once, and reported as paid', zh: 两笔付款各扣一次，且都报告成功 }
    check: charges == ['payment 1', 'payment 2'] && paid == 2
  - say: { en: None is acknowledged before the ISR has it, zh: ISR 收到之前，不确认任何付款 }
    check: acknowledgedTooEarly <= 0

hints:
  - en: The producer was retrying safely by itself. What made it stop?
    zh: 生产者本来在安全地自动重试。是什么让它停了下来？
  - en: Let `delivery.timeout.ms` outlast the stall.
    zh: 让 `delivery.timeout.ms` 比停滞的时间更长。

solution:
  say:
    en: |
      With the default of two minutes, checkout waits until it knows, and both payments succeed. In production, keep
      `delivery.timeout.ms` well above `replica.lag.time.max.ms`. Any limit can still run out, so treat a timeout as
      "unknown", and give each payment an id by which a repeat can be recognised.
    zh: |
      使用默认的两分钟，checkout 会一直等到有结果，两笔付款都成功了。在生产环境中，请让 `delivery.timeout.ms` 远大于 `replica.lag.time.max.ms`。再长的时限也可能用完，所以要把超时当作“结果未知”，并给每笔付款一个 ID，以便识别重复。
  change:
    producers: { checkout: { settings: { delivery.timeout.ms: 120000 } } }
  others:
    - cluster: { settings: { replica.lag.time.max.ms: 1000 } }
  wrong:
    - producers: { checkout: { settings: { acks: 1 } } }
    - topics: { payments: { settings: { min.insync.replicas: 1 } } }
    - producers: { checkout: { settings: { retries: 0 } } }
