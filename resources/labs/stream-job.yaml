# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: basics
order: 50
title:
  en: One bad record stops the stream
  zh: 一条坏消息卡住整条流
summary:
  en: A stream job reads one topic and writes another, until it meets a record that it cannot parse.
  zh: 流处理作业读一个主题、写另一个主题，直到遇上一条解析不了的消息。

topics:
  payments: { partitions: 1 }
  alerts: { partitions: 1 }
producers:
  till:
consumers:
  screening:
    shape: consume-transform-produce
    commit: after-work
    workMs: 200
    output:
      topic: alerts
      transform: |
        function transform({ key, value }) {
          const { amount } = JSON.parse(value);
          return amount >= 1000 ? { key, value: `large payment of ${amount}` } : null;
        }
locked: [producers, consumers.screening.output.topic]

measures:
  alerted:
    say: { en: Alerts written, zh: 已写出的告警 }
    is: records('alerts').length
  alertedPayments:
    say: { en: 'Alerts, apart from p5', zh: p5 之外的告警 }
    is: records('alerts').key.filter(key => key != 'p5')
  jobState:
    say: { en: State of the job, zh: 作业的状态 }
    is: consumer('screening').state

intro:
  en: |
    **Screening** is a stream job. It reads `payments`, and writes a record to `alerts` for each payment of 1,000 or
    more. Kafka runs none of this code: the job is an ordinary program, with a consumer at one end and a producer at
    the other.
  zh: |
    **screening** 是一个流处理作业：它读取 `payments`，每遇到一笔不低于 1,000 的付款，就向 `alerts` 写一条消息。这些代码不在 Kafka 里运行：作业只是一个普通程序，一头是消费者，另一头是生产者。

steps:
  - title: { en: From topic to topic, zh: 从主题到主题 }
    say:
      en: Four payments come in. Follow the large ones through the job.
      zh: 来了四笔付款。看看大额的那几笔如何流过作业。
    show: stage
    do:
      - producer.start:
          name: till
          stream:
            { count: 4, recordsPerSecond: 1, key: 'p{{n}}', value: '{"amount": {{cycle:20|5000|75|1000}} }' }
      - wait: 4s
    check: records('alerts').key == ['p2', 'p4'] && records('payments').length == 4
    explain:
      en: The job wrote {{ alerted }} alerts. Its input is untouched, and any other group can read either topic.
      zh: 作业写出了 {{ alerted }} 条告警。输入原封未动，其他任何组都可以读取这两个主题。

  - title: { en: A record that is not JSON, zh: 一条不是 JSON 的消息 }
    say:
      en: A faulty till sends half a record. Two large payments follow it.
      zh: 一台出故障的收银机发来半条消息，后面紧跟着两笔大额付款。
    show: consumers
    focus: screening
    do:
      - producer.send-all:
          name: till
          records:
            - { key: p5, value: '{"amou' }
            - { key: p6, value: '{"amount": 9000}' }
            - { key: p7, value: '{"amount": 1200}' }
      - until: producer('till').acknowledged == 7
      - wait: 2s
    check: consumer('screening').state == 'failed' && records('payments').length == 7 && alerted == 2
    explain:
      en: The broker took it, since to a broker a value is only bytes. The job threw an exception, and died.
      zh: Broker 照单全收，因为在它看来，值只是一串字节。作业则抛出异常，退出了。

  - title: { en: Turn it off and on again, zh: 重启试试 }
    say: { en: The job is restarted., zh: 作业被重启。 }
    show: consumers
    focus: screening
    predict:
      ask: { en: What does the job do after its restart?, zh: 重启之后，作业会怎样？ }
      options:
        - say:
            en: It goes on after the bad record, which was delivered already.
            zh: 从坏消息之后继续，因为那条已经投递过了。
          when: alerted == 4 && topics.count(t => !t.name.startsWith('__')) == 2
        - say:
            en: It goes on, as Kafka moves the bad record to a dead-letter topic.
            zh: 继续处理，因为 Kafka 会把坏消息移到死信主题。
          when: topics.count(t => !t.name.startsWith('__')) > 2
        - say: { en: It dies on the same record., zh: 在同一条消息上再次退出。 }
          when: consumer('screening').state == 'failed' && alerted == 2
      explain:
        en: A group resumes from its committed offset. Brokers know nothing of failed processing.
        zh: 消费者组从已提交的偏移量继续。处理失败这件事，Broker 一无所知。
    do:
      - consumer.restart: screening
      - wait: 3s
    check: consumer('screening').state == 'failed' && committed('screening', 'payments') == 4 && alerted == 2
    explain:
      en: |
        Its commit is still {{ committed('screening', 'payments') }}, the offset of the bad record. The payments
        behind it are never screened.
      zh: 它提交的偏移量仍然是 {{ committed('screening', 'payments') }}，正是那条坏消息的位置。排在后面的付款永远得不到筛查。

explain:
  en: |
    Such a record is called a **poison pill**. A partition is read in order, so one record that always fails holds
    up everything after it.
  zh: 这样的消息叫作**毒丸消息**。分区是按顺序读取的，所以一条总是失败的消息会挡住它后面的一切。

goals:
  - say:
      en: Each large payment raises one alert, and no small one does
      zh: 每笔大额付款恰好告警一次，小额付款不告警
    check: alertedPayments == ['p2', 'p4', 'p6', 'p7']
  - say: { en: The job keeps running, zh: 作业保持运行 }
    check: jobState == 'running'

hints:
  - en: No setting helps. What should the job's code do with a value that it cannot parse?
    zh: 改配置没有用。遇到解析不了的值，作业的代码应该怎么办？
  - en: Catch the error in `transform`. Returning `null` leaves a record out.
    zh: 在 `transform` 中捕获错误。返回 `null` 表示不输出这条消息。

solution:
  say:
    en: |
      The job reports the record that it cannot read, and goes on. In production, decide this before the first bad
      record: write it to a dead-letter topic with its partition and offset, and alert on that topic.
    zh: 作业把读不懂的消息报告出来，然后继续处理。在生产环境中，要在第一条坏消息到来之前就想好对策：把它连同分区和偏移量写入死信主题，并对该主题设置告警。
  change:
    consumers:
      screening:
        output:
          transform: |
            function transform({ key, value, offset }) {
              try {
                const { amount } = JSON.parse(value);
                return amount >= 1000 ? { key, value: `large payment of ${amount}` } : null;
              } catch {
                return { key, value: `unreadable payment at offset ${offset}` };
              }
            }
  others:
    - consumers:
        screening:
          output:
            transform: |
              function transform({ value }) {
                try {
                  return JSON.parse(value).amount >= 1000 ? { value } : null;
                } catch {
                  return null;
                }
              }
  wrong:
    - consumers: { screening: { commit: before-work } }
    - consumers: { screening: { output: { transform: 'function transform() { return null; }' } } }
