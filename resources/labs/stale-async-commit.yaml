# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: consuming
order: 100
title:
  en: The commit that went backwards
  zh: 倒退的提交
summary:
  en: A well-meant retry of commitAsync overwrites a newer offset.
  zh: 好心给 commitAsync 加的重试，覆盖了更新的偏移量。

topics:
  purchases: { replicas: [[0, 1, 2]] }
producers:
  shop:
consumers:
  points:
    commit: after-work
    commitCall: async-retry
    workMs: 100
    settings: { max.poll.records: 5 }
    stopped: true

measures:
  commits:
    say:
      en: Offsets stored, in order
      zh: 依次保存的偏移量
    is: events('offsets-committed').map(e => e.offsets.at(0).offset)
  earningOffsets:
    say: { en: Offsets that earned points, zh: 领到积分的偏移量 }
    is: rows('points').offset.sorted()
  didCommitRunAhead:
    say: { en: A commit ran ahead, zh: 有提交跑在处理前面 }

intro:
  en: |
    `commitSync()` blocks, and retries until it succeeds or times out. `commitAsync()` returns at once, and never
    retries. Some tutorials mix the two up.

    The service **points** awards loyalty points, in batches of five. Its author thought the missing retry an
    oversight, so its callback sends a failed commit again a second later.
  zh: |
    `commitSync()` 会阻塞，并一直重试到成功或超时；`commitAsync()` 立即返回，从不重试。有些教程把两者说反了。

    **points** 服务负责发放积分，每批五条。作者觉得不重试是个疏漏，于是在回调里把失败的提交隔一秒再发一次。

steps:
  - title: { en: One commit fails, zh: 一次提交失败了 }
    say:
      en: |
        Ten purchases are waiting. The coordinator refuses the first commit with `COORDINATOR_LOAD_IN_PROGRESS`, as it
        does just after a failover.
      zh: 有十笔购物在等待。协调器用 `COORDINATOR_LOAD_IN_PROGRESS` 拒绝了第一次提交，就像刚发生故障转移时那样。
    show: consumers
    focus: points
    speed: 0.25
    do:
      - producer.start:
          name: shop
          stream: { count: 10, recordsPerSecond: 100, key: 'purchase-{{n}}', value: 'purchase {{n}}' }
      - until: producer('shop').acknowledged == 10 && partition('purchases').highWatermark == 10
      - request.fail: { api: OffsetCommit, errorCode: 14 }
      - consumer.start: points
      - until: processed >= 7
      - remember: { didCommitRunAhead: "(committed('points', 'purchases') ?? 0) > processed" }
      - until: processed >= 10 && commits.includes(10)
    check: commits == [10] && events('fault-struck').length == 1
    explain:
      en: |
        The first batch's commit failed, and did no harm: the second stored offset
        {{ committed('points', 'purchases') }}, which covers both.
      zh: 第一批的提交失败了，但并无大碍：第二批保存了偏移量 {{ committed('points', 'purchases') }}，把两批都覆盖在内。

  - title: { en: The retry arrives, zh: 重试到达 }
    say:
      en: Now the callback sends the first batch's offset again.
      zh: 这时，回调把第一批的偏移量又发了一次。
    show: groups
    focus: points
    predict:
      ask:
        en: What does the coordinator do with an offset lower than the one it has?
        zh: 收到比现有值更小的偏移量，协调器会怎么做？
      options:
        - say: { en: It stores it. The last write wins., zh: 照样保存，以最后写入的为准。 }
          when: committed('points', 'purchases') < 10
        - say: { en: It keeps the higher one., zh: 保留较大的那个。 }
          when: committed('points', 'purchases') == 10
      explain:
        en: |
          Going back is allowed on purpose: that is how a group replays.
        zh: 允许回退是有意为之：消费者组就是靠它重放消息的。
    do:
      - wait: 3s
    check: commits == [10, 5] && group('points').totalLag == 5
    explain:
      en: |
        The offsets stored were {{ commits }}. The running consumer does not notice, since it reads on from its own
        position.
      zh: 先后保存的偏移量是 {{ commits }}。运行中的消费者毫无察觉，因为它按自己的位置继续读。

  - title: { en: A crash, zh: 一次崩溃 }
    say:
      en: The process is killed while it is idle, and starts again.
      zh: 进程在空闲时被强制终止，随后重启。
    show: ledger
    speed: 4
    do:
      - consumer.crash: points
      - consumer.start: points
      - until: consumer('points').state == 'running'
      - wait: 3s
    check: duplicated == 5
    explain:
      en: |
        {{ duplicated }} purchases earn their points twice, although they had been processed and committed.
      zh: 有 {{ duplicated }} 笔购物领了两次积分，尽管它们早已处理完并提交过。

explain:
  en: |
    `commitAsync()` does not retry for this very reason: by then, a later commit may have been stored.

    In production, use `commitAsync()` in the loop and only log its failures, since the next commit makes up for them.
    Call `commitSync()` where there is no next one: before closing, and when partitions are revoked.
  zh: |
    `commitAsync()` 不重试，正是因为等到重试时，更新的提交可能已经保存了。

    在生产环境中，循环里用 `commitAsync()`，失败只记日志，下一次提交自会弥补。没有“下一次”的地方则用 `commitSync()`：关闭之前，以及分区被收回时。

goals:
  - say: { en: Every purchase earns its points once, zh: 每笔购物只领一次积分 }
    check: earningOffsets == range(0, 10)
  - say: { en: The committed offset never goes back, zh: 已提交偏移量从不倒退 }
    check: commits == commits.sorted() && commits.at(-1) == 10
  - say: { en: No commit runs ahead of the work, zh: 提交不跑在处理前面 }
    check: '!didCommitRunAhead'
locked: [consumers.*.workMs, consumers.*.settings.max.poll.records]

hints:
  - en: Was the failed commit still needed when it was sent again?
    zh: 那次失败的提交被重发时，还有必要吗？
  - en: |
      Change how the commit is called: either wait for it, or let it go.
    zh: 换一种提交方式：要么等它完成，要么失败了就算了。

solution:
  say:
    en: |
      Without the retry, the offset stays at {{ committed('points', 'purchases') }}, and nothing is repeated.
      `commitSync()` is safe too, since nothing newer is sent while it retries.
    zh: 去掉重试之后，偏移量停在 {{ committed('points', 'purchases') }}，没有任何重复。`commitSync()` 同样安全，因为它重试期间不会发出更新的提交。
  change:
    consumers: { points: { commitCall: async } }
  others:
    - consumers: { points: { commitCall: sync } }
    - consumers: { points: { commit: auto } }
  wrong:
    - consumers: { points: { commit: before-work, commitCall: sync } }
    - consumers: { points: { settings: { retry.backoff.ms: 10 } } }
    - consumers: { points: { sink: upsert } }
