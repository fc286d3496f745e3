# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: producing
order: 80
title:
  en: Sent, as far as anyone knows
  zh: 发是发了，到没到不知道
summary:
  en: With acks=0 the producer reports success without hearing from a broker, so it never retries.
  zh: 使用 acks=0 时，生产者不等 Broker 应答就报告成功，因此从不重试。

topics:
  tolls: { replicas: [[0, 1, 2]] }
producers:
  gate: { settings: { acks: 0, retries: 10 } }
consumers:
  billing:

measures:
  billed:
    say: { en: Cars billed, zh: 已计费的车辆 }
    is: rows('billing').value.unique().length
  bills:
    say: { en: Bills written, zh: 开出的账单 }
    is: rows('billing').length

intro:
  en: |
    A toll **gate** writes a record for each car, and **billing** charges for it. The setting `acks` says whose
    answer a producer waits for. For speed the gate has `acks=0`, which is nobody's. For safety it has `retries=10`.
  zh: |
    收费站 **gate** 为每辆车写一条消息，**billing** 据此计费。`acks` 决定生产者要等谁的应答。为了快，gate 设置了 `acks=0`，也就是谁都不等；为了稳，它还设置了 `retries=10`。

predict:
  ask:
    en: A connection breaks, and a request is lost on its way. What does the gate do?
    zh: 连接中断，一个请求在途中丢失。gate 会怎么做？
  options:
    - say: { en: It reports success., zh: 报告成功。 }
      when: producer('gate').retries == 0 && producer('gate').failed == 0 && lost > 0
    - say: { en: 'It retries, up to ten times.', zh: 重试，最多十次。 }
      when: producer('gate').retries > 0
    - say: { en: It reports an error to the application., zh: 向应用报告错误。 }
      when: producer('gate').retries == 0 && producer('gate').failed > 0
  explain:
    en: With `acks=0` a send has succeeded once it is written to the socket. No answer is due, so none is missed.
    zh: 使用 `acks=0` 时，数据写入套接字就算发送成功。本来就不会有应答，也就无从发现应答没来。

steps:
  - title: { en: One car, zh: 第一辆车 }
    say:
      en: Watch what passes between the gate and the leader, and in which direction.
      zh: 留意 gate 与 Leader 之间传了什么，方向如何。
    show: stage
    speed: 0.05
    do:
      - producer.send: { name: gate, record: { value: car 1 } }
        as: first
      - until: billed == 1
    check: first.offset == -1
    explain:
      en: |
        The record arrived, but nothing came back. The gate's receipt says offset {{ first.offset }}, since it was
        never told the real one.
      zh: 消息到了，但没有任何回音。gate 拿到的偏移量是 {{ first.offset }}，因为没人告诉它真正的值。

  - title: { en: The connection breaks, zh: 连接中断 }
    say:
      en: Three cars pass together, and the request with their records is lost.
      zh: 三辆车同时通过，装着这三条消息的请求丢了。
    show: stage
    speed: 0.25
    do:
      - request.drop: { api: Produce, clientId: gate, lose: request }
      - producer.send-all:
          name: gate
          records: [{ value: car 2 }, { value: car 3 }, { value: car 4 }]
      - until: producer('gate').sent == 4 && producer('gate').pending == 0
      - wait: 500ms
    check: producer('gate').acknowledged == 4 && records('tolls').length == 1
    explain:
      en: |
        The gate counts {{ producer('gate').acknowledged }} successes, and the log holds
        {{ records('tolls').length }}.
      zh: gate 记下了 {{ producer('gate').acknowledged }} 次成功，日志里却只有 {{ records('tolls').length }} 条。

  - title: { en: Traffic goes on, zh: 车流继续 }
    say:
      en: The gate connects again, and two more cars pass.
      zh: gate 重新建立连接，又有两辆车通过。
    show: ledger
    do:
      - producer.start:
          name: gate
          stream: { count: 2, recordsPerSecond: 1, value: 'car {{seq:5}}' }
      - until: producer('gate').sent == 6 && producer('gate').pending == 0
      - wait: 2s
    check: lost == 3 && records('tolls').offset == [0, 1, 2]
    explain:
      en: |
        There are {{ lost }} records lost, and the offsets show no gap: {{ records('tolls').offset }}. On a real
        cluster, nothing would tell you.
      zh: 丢了 {{ lost }} 条消息，偏移量却没有任何空缺：{{ records('tolls').offset }}。在真实的集群上，没有任何迹象会提醒你。

explain:
  en: |
    Every broker was healthy, and {{ lost }} cars drove for free. `acks=0` is **at most once**: a producer cannot
    retry what it does not know has failed.
  zh: 所有 Broker 都很健康，却有 {{ lost }} 辆车免费通行。`acks=0` 意味着**至多一次**：不知道失败了，自然无法重试。

goals:
  - say: { en: 'Every car is billed, once', zh: 每辆车恰好计费一次 }
    check: billed == 6 && bills == 6

hints:
  - en: What would the gate have to wait for, to notice that a request was lost?
    zh: gate 要等待什么，才能发现请求丢了？

solution:
  say:
    en: |
      Now the gate misses its answer and sends the batch again, so all {{ billed }} cars are billed. `acks=1`
      survives this fault too, but not a dying leader. In production keep the default, `acks=all`, and use `acks=0`
      only for data that you can afford to lose unnoticed.
    zh: |
      现在 gate 等不到应答，就会重发这个批次，{{ billed }} 辆车全部计费。`acks=1` 也能扛过这次故障，但扛不住 Leader 宕机。在生产环境中请保持默认的 `acks=all`；只有悄悄丢掉也无妨的数据，才适合 `acks=0`。
  change:
    producers: { gate: { settings: { acks: all } } }
  others:
    - producers: { gate: { settings: { acks: 1 } } }
  wrong:
    - producers: { gate: { settings: { retries: 1000 } } }
    - producers: { gate: { settings: { acks: all, retries: 0 } } }
    - topics: { tolls: { settings: { min.insync.replicas: 3 } } }
