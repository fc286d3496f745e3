# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: basics
order: 40
title:
  en: The logs from before the search
  zh: 搜索上线之前的日志
summary:
  en: Many servers write one topic. A new reader starts at its end, unless told otherwise.
  zh: 多台服务器写同一个主题。除非另行指定，新的读取者会从末尾开始。

topics:
  logs: { partitions: 2 }
producers:
  web-1:
  web-2:
  web-3:
consumers:
  archive:
  search: { stopped: true, settings: { auto.offset.reset: latest } }

measures:
  indexed:
    say: { en: Lines indexed, zh: 已建索引的日志行 }
    is: consumer('search').processed
  distinct:
    say: { en: Different lines indexed, zh: 已建索引的不同日志行 }
    is: rows('search').map(r => [r.key, r.value]).unique().length

intro:
  en: |
    Three **web** servers send their log lines to the topic `logs`, and **archive** files them away. The servers
    need not know who reads them, so a new reader can be added at any time.

    After a bad night, the team adds **search** to look for the error. It has Kafka's default,
    `auto.offset.reset=latest`.
  zh: |
    三台 **web** 服务器把日志发往主题 `logs`，由 **archive** 归档。服务器不必知道谁在读，所以随时可以增加新的读取者。

    夜里出了故障，团队于是上线 **search** 来查找错误。它使用 Kafka 的默认值 `auto.offset.reset=latest`。

predict:
  ask:
    en: The night's lines are still in the topic when search starts. Which lines does it get?
    zh: search 启动时，夜里的日志还在主题中。它会读到哪些？
  options:
    - say: { en: 'All of them, since its group has read none.', zh: 全部，因为它的组一条都没读过。 }
      when: indexed == records('logs').length
    - say: { en: Only those written after it started., zh: 只有它启动之后写入的。 }
      when: indexed > 0 && rows('search').every(r => r.value.includes('morning'))
    - say:
        en: None, since archive takes each line first.
        zh: 一条也没有，因为都被 archive 先拿走了。
      when: indexed == 0
  explain:
    en: A group with no committed offset starts where `auto.offset.reset` says. Other groups have no bearing on it.
    zh: 没有已提交偏移量的组，从 `auto.offset.reset` 指定的位置开始读，与其他组无关。

steps:
  - title: { en: The night, zh: 夜里 }
    say:
      en: Each server sends three lines, keyed by its name. One of them is the error.
      zh: 每台服务器以自己的名字为键，各发送三行日志。其中一行就是那个错误。
    show: stage
    do:
      - producer.start:
          name: web-1
          stream: { count: 3, recordsPerSecond: 1, key: web-1, value: 'INFO night request {{n}}' }
      - producer.start:
          name: web-2
          stream:
            {
              count: 3,
              recordsPerSecond: 1,
              key: web-2,
              value: '{{cycle:INFO|ERROR|INFO}} night request {{n}}',
            }
      - producer.start:
          name: web-3
          stream: { count: 3, recordsPerSecond: 1, key: web-3, value: 'INFO night request {{n}}' }
      - wait: 2500ms
      - until: acknowledged == 9 && consumer('archive').processed >= 9
    check: records('logs').length == 9 && records('logs').key.unique().length == 3
    explain:
      en: |
        One topic holds all {{ records('logs').length }} lines, and they would outlive the servers that wrote them.
      zh: "{{ records('logs').length }} 行日志都汇集在一个主题里，即使写日志的服务器没了，它们也还在。"

  - title: { en: Search starts, zh: search 上线 }
    say:
      en: Search joins under a new group, which has never committed an offset.
      zh: search 以一个全新的组加入，这个组从未提交过偏移量。
    show: consumers
    focus: search
    do:
      - consumer.start: search
      - until: consumer('search').state == 'running'
      - wait: 2s
    check: indexed == 0 && consumer('search').lastFailure == null
    explain:
      en: It is healthy, and has indexed {{ indexed }} lines.
      zh: 它运行正常，已建索引的日志是 {{ indexed }} 行。

  - title: { en: The morning, zh: 早上 }
    say:
      en: New lines come in. Is the error among those that search has?
      zh: 新的日志来了。search 收到的日志里有那个错误吗？
    show: consumers
    focus: search
    do:
      - producer.start:
          name: web-1
          stream: { count: 3, recordsPerSecond: 2, key: web-1, value: 'INFO morning request {{n}}' }
      - until: acknowledged == 12
      - wait: 1s
    check:
      - indexed == 3 && !rows('search').some(r => r.value.startsWith('ERROR'))
      - records('logs').some(r => r.value.startsWith('ERROR'))
    explain:
      en: |
        Search has {{ indexed }} of the {{ records('logs').length }} lines. The error is in the topic, but a search
        for it finds nothing.
      zh: "{{ records('logs').length }} 行日志中，search 只有 {{ indexed }} 行。那个错误就在主题里，却怎么也搜不到。"

explain:
  en: |
    With `latest`, a new group starts at the end of each partition, and nothing warns of what it passed over. The
    setting applies only when a group has no valid offset. Once the group has committed one, changing the setting
    brings nothing back.
  zh: 使用 `latest` 时，新的组从每个分区的末尾开始读，略过了什么不会有任何提示。这项设置只在组没有有效偏移量时生效；一旦提交过，再改它也找不回任何东西。

goals:
  - say: { en: 'Search indexes every line, once', zh: search 为每一行日志恰好建一次索引 }
    check: indexed == 12 && distinct == 12

hints:
  - en: Where does a group start if it has no bookmark?
    zh: 没有书签的组，从哪里开始读？

solution:
  say:
    en: |
      With `earliest`, search starts from the oldest line that the topic still has, and indexes all {{ indexed }}.
      In production, choose `auto.offset.reset` before a group's first start. Keep `latest` for readers that care
      only about now, such as a live dashboard.
    zh: |
      改用 `earliest` 后，search 从主题中最早的一行读起，为全部 {{ indexed }} 行建立了索引。在生产环境中，请在消费者组首次启动之前就选好 `auto.offset.reset`。`latest` 只适合只关心当下的读取者，比如实时看板。
  change:
    consumers: { search: { settings: { auto.offset.reset: earliest } } }
  others:
    - consumers: { search: { settings: { auto.offset.reset: 'by_duration:PT12H' } } }
  wrong:
    - topics: { logs: { settings: { retention.ms: -1 } } }
    - consumers: { search: { commit: after-work } }
