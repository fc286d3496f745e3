# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: basics
order: 80
title:
  en: Do it again from offset 6
  zh: 从偏移量 6 重来一遍
summary:
  en: Records stay after they are read, so a group can go back. But not by auto.offset.reset.
  zh: 消息读过之后还在，所以消费者组可以回头重读，但靠的不是 auto.offset.reset。

topics:
  sales: { partitions: 1 }
producers:
  till:
consumers:
  tax: { commit: after-work, workMs: 150, sink: upsert }

choices:
  rewind:
    say: { en: How the group is sent back, zh: 怎样让消费者组回退 }
    options:
      restart:
        en: Restart it with auto.offset.reset=earliest
        zh: 带着 auto.offset.reset=earliest 重启
      live: { en: Reset its offset to 6 while it runs, zh: 在它运行时把偏移量重置为 6 }
      stopped: { en: 'Stop it, reset its offset to 6, and start it', zh: 先停止，把偏移量重置为 6，再启动 }
      seek: { en: Have its code call seek(6), zh: 让它的代码调用 seek(6) }

measures:
  redone:
    say: { en: Sales worked out again, zh: 重新计算的销售记录 }
    is: writes('tax').slice(10).length
  redoneOffsets:
    say: { en: Offsets processed again, zh: 重新处理的偏移量 }
    is: writes('tax').slice(10).offset
  taxRows:
    say: { en: Rows of sales, zh: 销售记录的行数 }
    is: rows('tax').key.length

intro:
  en: |
    The consumer **tax** works out the tax on each sale, and stores it under the sale's key. From offset 6 on it
    uses a wrong rate. Once the rate is put right, those sales have to be done again.

    The plan is to restart it, since it has `auto.offset.reset=earliest`.
  zh: |
    消费者 **tax** 计算每笔销售的税额，并按销售记录的键保存。从偏移量 6 起，它用错了税率。税率改正之后，这些记录需要重新计算。

    计划是直接重启它，因为它设置了 `auto.offset.reset=earliest`。

predict:
  ask:
    en: The topic holds ten sales. How many does tax process again after that restart?
    zh: 主题里有十笔销售。这样重启之后，tax 会重新处理几笔？
  number: redone
  explain:
    en: |
      A committed offset always wins. `auto.offset.reset` is only for a group that has none, or whose offset lies
      outside the log.
    zh: 已提交的偏移量永远优先。只有当组没有偏移量，或偏移量超出日志范围时，`auto.offset.reset` 才起作用。

steps:
  - title: { en: The day's sales, zh: 当天的销售 }
    say: { en: 'Tax processes ten sales, and commits as it goes.', zh: tax 处理十笔销售，边处理边提交。 }
    show: consumers
    do:
      - producer.start:
          name: till
          stream: { count: 10, recordsPerSecond: 4, key: 'sale-{{n}}', value: '{{seq:100}}' }
      - until: processed >= 10 && committed('tax', 'sales') == 10
    check: records('sales').length == 10
    explain:
      en: All {{ records('sales').length }} sales are still in the topic, so nobody has to send them again.
      zh: "{{ records('sales').length }} 笔销售都还在主题里，不需要任何人重发。"

  - title: { en: Where the group stands, zh: 消费者组读到了哪里 }
    say:
      en: The group's place is kept by the brokers, and not by the program. `kafka-consumer-groups.sh` shows it.
      zh: 消费者组的进度保存在 Broker 上，而不是程序里。用 `kafka-consumer-groups.sh` 可以查看。
    show: terminal
    do:
      - terminal.run: kafka-consumer-groups.sh --bootstrap-server localhost:9092 --describe --group tax
    check: terminal.output.includes('CURRENT-OFFSET') && committed('tax', 'sales') == 10
    explain:
      en: Its `CURRENT-OFFSET` is {{ committed('tax', 'sales') }}, the end of the log.
      zh: 它的 `CURRENT-OFFSET` 是 {{ committed('tax', 'sales') }}，也就是日志末端。

  - title: { en: The rewind, zh: 回退 }
    say: { en: 'The rate is corrected, and the plan is carried out.', zh: 税率已改正，开始执行计划。 }
    show: consumers
    do:
      - consumer.stop: tax
        if: rewind == 'restart' || rewind == 'stopped'
      - terminal.run: kafka-consumer-groups.sh --bootstrap-server localhost:9092 --group tax --topic sales --reset-offsets --to-offset 6 --execute
        if: rewind == 'live' || rewind == 'stopped'
      - consumer.start: tax
        if: rewind == 'restart' || rewind == 'stopped'
      - consumer.seek: { name: tax, to: 6 }
        if: rewind == 'seek'
      - until: consumer('tax').state == 'running'
      - wait: 3s
    check: redone == 0 && consumer('tax').progress[0].fetched == 10
    explain:
      en: |
        It went on from offset {{ consumer('tax').progress[0].fetched }}, and did {{ redone }} sales again. The
        wrong figures stand.
      zh: 它从偏移量 {{ consumer('tax').progress[0].fetched }} 继续，重新处理了 {{ redone }} 笔。错误的数字依然如故。

explain:
  en: To replay, move the group's offset. A restart does not do that, whatever `auto.offset.reset` says.
  zh: 要重放，就得移动消费者组的偏移量。重启做不到这一点，无论 `auto.offset.reset` 怎么设置。

goals:
  - say: { en: The sales from offset 6 on are processed again, zh: 偏移量 6 及之后的销售被重新处理 }
    check: redoneOffsets == range(6, 10)
  - say: { en: Each sale still has one row, zh: 每笔销售仍然只有一行 }
    check: taxRows == 10 && rows('tax').key.unique().length == 10

hints:
  - en: |
      A running member holds its position in memory, and would commit over any change. So Kafka refuses to reset a
      group that has members.
    zh: 运行中的成员把读取位置记在内存里，下次提交就会覆盖任何改动。所以 Kafka 拒绝重置仍有成员的组。

solution:
  say:
    en: |
      With the group stopped, `--reset-offsets --to-offset 6 --execute` moves its bookmark, and {{ redone }} sales
      are done again. The sink writes by key, so each replaces its own row. In production, run the reset with
      `--dry-run` first, and make sure that a repeat is harmless: a replay sends every mail and charges every card
      again.
    zh: |
      组停止之后，`--reset-offsets --to-offset 6 --execute` 移动了它的书签，{{ redone }} 笔销售被重新计算。下游存储按键写入，所以每笔只是覆盖自己那一行。在生产环境中，请先用 `--dry-run` 预演，并确认重复处理无害：重放会把每封邮件再发一遍，把每张卡再扣一次。
  change:
    choices: { rewind: stopped }
  others:
    - choices: { rewind: seek }
  wrong:
    - choices: { rewind: live }
    - { choices: { rewind: stopped }, consumers: { tax: { sink: append } } }
