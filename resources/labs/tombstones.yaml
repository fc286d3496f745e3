# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: storage
order: 40
title:
  en: The customer who was not forgotten
  zh: 没被忘掉的顾客
summary:
  en: A tombstone deletes a key, and is then deleted itself. A reader that is away too long misses it.
  zh: 墓碑消息删除一个键，之后它自己也会被删除。离开太久的读取者就错过了。

cluster:
  settings: { log.cleaner.backoff.ms: 1000 }
topics:
  addresses:
    replicas: [[0, 1, 2]]
    settings:
      {
        cleanup.policy: compact,
        segment.ms: 1000,
        min.cleanable.dirty.ratio: 0.01,
        delete.retention.ms: 3000,
      }
producers:
  accounts:
consumers:
  newsletter: { commit: after-work, sink: upsert }
locked: [cluster.settings.log.cleaner.backoff.ms]

measures:
  ada:
    is: records('addresses').filter(r => r.key == 'ada').value
  sawDeletion:
    say: { en: The newsletter saw the deletion, zh: newsletter 看到了删除 }
    is: writes('newsletter').some(w => w.key == 'ada' && w.value == null)

intro:
  en: |
    **Accounts** keeps each address in a compacted topic, and the **newsletter** keeps its own copy. To delete a
    key, a producer writes a **tombstone**: a record with that key and a null value.

    A tombstone is kept for `delete.retention.ms` after its first cleaning. That is a day by default, and
    {{ topic('addresses').overrides['delete.retention.ms'] }} ms here.
  zh: |
    **accounts** 把顾客的邮箱地址保存在一个压实主题里，**newsletter** 自己另存一份。要删除一个键，生产者就写入一条**墓碑消息**：键不变，值为 null。

    墓碑在第一次被清理之后，还会保留 `delete.retention.ms`。默认是一天，这里是 {{ topic('addresses').overrides['delete.retention.ms'] }} 毫秒。

predict:
  ask:
    en: Ada is deleted while the newsletter is down for a long time. What does it learn when it returns?
    zh: newsletter 长时间停机，其间 Ada 被删除了。它恢复后会得知什么？
  options:
    - say:
        en: It reads the tombstone, which is the key's newest record.
        zh: 它会读到墓碑，因为那是这个键的最新消息。
      when: sawDeletion
    - say: { en: Nothing. It keeps her address., zh: 什么也不知道，继续留着她的地址。 }
      when: "!sawDeletion && consumer('newsletter').lastFailure == null"
    - say:
        en: It gets an error, since records that it had not read are gone.
        zh: 它会收到错误，因为有未读的消息不见了。
      when: "!sawDeletion && consumer('newsletter').lastFailure != null"
  explain:
    en: Gaps are normal in a compacted log, so a consumer steps over them without a word.
    zh: 压实日志里有空洞是常态，消费者会一声不响地跨过去。

steps:
  - title: { en: Two customers, zh: 两位顾客 }
    say:
      en: Ada and Bo sign up. The newsletter copies both, and then goes down.
      zh: Ada 和 Bo 注册了。newsletter 保存了两人的地址，随后停机。
    show: consumers
    do:
      - producer.send: { name: accounts, record: { key: ada, value: ada@example.com } }
      - producer.send: { name: accounts, record: { key: bo, value: bo@example.com } }
      - until: processed == 2
      - consumer.stop: newsletter
      - wait: 1s
    check: rows('newsletter').key.sorted() == ['ada', 'bo']
    explain:
      en: Its table has {{ rows('newsletter').length }} addresses.
      zh: 它的表里有 {{ rows('newsletter').length }} 个地址。

  - title: { en: Ada asks to be forgotten, zh: Ada 要求删除她的数据 }
    say:
      en: Accounts writes a tombstone for her. A later sign-up closes that segment, and the cleaner runs.
      zh: accounts 为她写入一条墓碑。之后的一次注册使这个日志段关闭，清理线程开始工作。
    show: records
    focus: addresses
    do:
      - producer.send: { name: accounts, record: { key: ada, value: null } }
      - wait: 1500ms
      - producer.send: { name: accounts, record: { key: cy, value: cy@example.com } }
      - wait: 2s
    check: ada == [null]
    explain:
      en: Her address is gone from the log. The tombstone stays, to tell readers that are behind.
      zh: 她的地址已从日志中消失。墓碑还留着，用来通知落后的读取者。

  - title: { en: Time passes, zh: 时间流逝 }
    say:
      en: The newsletter is still down. Another customer signs up, and the cleaner runs again.
      zh: newsletter 仍未恢复。又有一位顾客注册，清理线程再次运行。
    show: records
    focus: addresses
    do:
      - wait: 3s
      - producer.send: { name: accounts, record: { key: di, value: di@example.com } }
      - wait: 2s
    check: ada == []
    explain:
      en: The tombstone has expired. Nothing in the log says that Ada ever existed.
      zh: 墓碑过期了。日志里再没有任何 Ada 存在过的痕迹。

  - title: { en: The newsletter returns, zh: newsletter 恢复 }
    say: { en: It goes on from its committed offset., zh: 它从已提交的偏移量继续。 }
    show: consumers
    do:
      - consumer.start: newsletter
      - until: rows('newsletter').key.includes('di')
      - until: "!ada.includes('ada@example.com')"
        within: 30s
        mayFail: true
    check: "!sawDeletion && rows('newsletter').value.includes('ada@example.com')"
    explain:
      en: It has caught up, and its table still holds Ada's address. She will go on getting mail.
      zh: 它已经追上了进度，表里却还留着 Ada 的地址。她会继续收到邮件。

explain:
  en: |
    A reader that starts from nothing never sees Ada, and a prompt one sees her deleted. The one that is wrong for
    good saw her address, and then fell behind by more than `delete.retention.ms`.
  zh: 从零开始的读取者根本见不到 Ada，及时的读取者会看到她被删除。只有那种见过她的地址、之后又落后超过 `delete.retention.ms` 的读取者，才会永远错下去。

goals:
  - say:
      en: The newsletter learns of the deletion, and keeps the others
      zh: newsletter 得知删除，并保留其他人
    check: sawDeletion && ['bo', 'cy', 'di'].every(key => rows('newsletter').some(r => r.key == key && r.value != null))
  - say: { en: Ada's address is still removed from the log, zh: Ada 的地址仍会从日志中清除 }
    check: "!ada.includes('ada@example.com')"

hints:
  - en: The address should go soon, and the tombstone late. One setting governs only the second.
    zh: 地址应该早点消失，墓碑则应该晚点消失。有一项配置只管后者。

solution:
  say:
    en: |
      The address is cleaned away as before, but the tombstone waits for the newsletter. In production, set
      `delete.retention.ms` above the longest time that a reader may be away, or take to read the whole topic. One
      that was away for longer must empty its copy and read from the start.
    zh: |
      地址照常被清理，墓碑则一直等到 newsletter 回来。在生产环境中，`delete.retention.ms` 要大于读取者可能停机的最长时间，也要大于它读完整个主题所需的时间。离开得更久的读取者，必须清空自己的数据，从头重读。
  change:
    topics: { addresses: { settings: { delete.retention.ms: 86400000 } } }
  others:
    - topics: { addresses: { settings: { min.compaction.lag.ms: 15000 } } }
  wrong:
    - topics: { addresses: { settings: { retention.ms: -1 } } }
    - topics: { addresses: { settings: { cleanup.policy: delete } } }
