# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: consuming
order: 60
title:
  en: A rebalance storm
  zh: 再平衡风暴
summary:
  en: Healthy consumers are thrown out again and again, and redo the same work for ever.
  zh: 健康的消费者一次次被踢出，永远在重做同一批工作。

topics:
  videos: { partitions: 2, replicationFactor: 3 }
producers:
  uploads: { settings: { lab.partitioner: round-robin } }
consumers:
  encoder-1: &encoder
    group: encoding
    commit: after-work
    workMs: 2000
    settings: { max.poll.interval.ms: 10000 }
    stopped: true
  encoder-2: *encoder

measures:
  evictions:
    say: { en: Times that a member dropped out, zh: 成员掉出消费者组的次数 }
    is: events('member-left').length
  done:
    say: { en: Videos committed as done, zh: 已提交为完成的视频 }
    is: group('encoding').offsets.sum(o => o.offset)
  encodings:
    say: { en: Encodings finished, zh: 完成转码的次数 }
    is: writes('encoding').length

intro:
  en: |
    A consumer must show two signs of life. A background thread sends **heartbeats**, and the application must call
    `poll()` again within `max.poll.interval.ms`.

    Two encoders need {{ consumer('encoder-1').spec.workMs / 1000 }} seconds for each video, and commit after each
    batch. This lab shortens the interval from Kafka's five minutes to ten seconds.
  zh: |
    消费者要用两种方式证明自己活着：后台线程发送**心跳**，应用程序还必须在 `max.poll.interval.ms` 之内再次调用 `poll()`。

    两个消费者转码一个视频需要 {{ consumer('encoder-1').spec.workMs / 1000 }} 秒，每处理完一批提交一次。本实验把这个间隔从 Kafka 默认的五分钟缩短到十秒。

steps:
  - title: { en: A backlog, zh: 一批积压 }
    say:
      en: |
        Videos were uploaded overnight. The encoders start, and each poll takes up to `max.poll.records`, which is 500
        by default.
      zh: 夜里上传了一批视频。消费者启动，每次拉取最多取 `max.poll.records` 条，默认是 500。
    show: consumers
    focus: encoder-1
    do:
      - producer.start:
          name: uploads
          stream: { count: 16, recordsPerSecond: 16, key: 'video-{{n}}', value: 'video {{n}}' }
      - until: producer('uploads').acknowledged == 16
      - consumer.start: encoder-1
      - consumer.start: encoder-2
      - until: consumers.some(c => c.queued > 0) || processed > 0
      - wait: 1s
      - remember: { batch: consumers.queued.max() }
    check: batch * 2000 > 10000
    explain:
      en: One poll took {{ batch }} videos. That is {{ batch * 2 }} seconds of work before the next.
      zh: 一次拉取就拿了 {{ batch }} 个视频，要干 {{ batch * 2 }} 秒才会再次拉取。

  - title: { en: Too long between polls, zh: 两次拉取隔得太久 }
    say:
      en: The encoders work steadily, and their heartbeats arrive on time.
      zh: 消费者在稳稳地干活，心跳也都准时到达。
    show: groups
    focus: encoding
    speed: 4
    predict:
      ask: { en: What happens when the ten seconds are up?, zh: 十秒一到，会发生什么？ }
      options:
        - say:
            en: Nothing, since the heartbeats prove that the member is alive.
            zh: 什么也不会发生，心跳证明成员还活着。
          when: evictions == 0
        - say:
            en: The member drops out of the group, but its code works on unawares.
            zh: 成员掉出消费者组，它的代码却浑然不觉，继续干活。
          when: evictions > 0 && consumers.queued.sum() > 0
        - say:
            en: The member drops out of the group, and its work is interrupted.
            zh: 成员掉出消费者组，手头的工作被打断。
          when: evictions > 0 && consumers.queued.sum() == 0
    do:
      - wait: 12s
    check: evictions > 0 && done == 0
    explain:
      en: |
        The client has left the group on the application's behalf. {{ processed }} videos are encoded, and the commit
        that is still to come will fail.
      zh: 客户端已经替应用程序退出了消费者组。{{ processed }} 个视频转码完毕，但随后的那次提交注定失败。

  - title: { en: Round and round, zh: 周而复始 }
    say:
      en: Whoever gets a partition starts from its last commit, and takes the same batch.
      zh: 无论谁接手分区，都从上一次提交处开始，拿到的还是同一批。
    show: groups
    focus: encoding
    speed: 16
    do:
      - until: done == 16
        within: 60s
        mayFail: true
    check: done == 0 && evictions >= 4 && duplicated > 0 && processed > 32
    explain:
      en: |
        Members have dropped out {{ evictions }} times. They have encoded {{ processed }} videos, where there are only
        {{ acknowledged }}, and committed {{ done }}.
      zh: 成员已经掉出 {{ evictions }} 次。视频总共只有 {{ acknowledged }} 个，它们却转码了 {{ processed }} 次，提交的进度是 {{ done }}。

explain:
  en: |
    Every process is healthy and busy, and the group gets nowhere. The signs are a lag that never falls, and
    `CommitFailedException` in the logs.

    In production, keep `max.poll.records` times the slowest record's time well under `max.poll.interval.ms`. Work it
    out for a full batch: the storm waits for the first backlog.
  zh: |
    每个进程都健康而忙碌，消费者组却寸步难行。典型迹象是积压从不下降，日志里满是 `CommitFailedException`。

    在生产环境中，要让 `max.poll.records` 乘以单条消息的最长耗时远小于 `max.poll.interval.ms`。请按满批来算：风暴往往等到第一次积压时才爆发。

goals:
  - say: { en: No encoder drops out of the group, zh: 没有消费者掉出消费者组 }
    check: evictions == 0
  - say:
      en: Every video is encoded once, and committed
      zh: 每个视频只转码一次，并且已提交
    check: done == 16 && encodings == 16 && writes('encoding').value.unique().length == 16
locked: [consumers.*.workMs]

hints:
  - en: Which of the two signs of life is missing? A longer session will not help.
    zh: 两种存活信号里缺的是哪一种？延长会话没有用。
  - en: Take fewer records at a time, or allow longer between polls. Change both encoders.
    zh: 每次少取几条，或者允许两次拉取隔得更久。两个消费者都要改。

solution:
  say:
    en: |
      With `max.poll.records=2`, a batch ends well inside the interval, and all {{ done }} videos are encoded once. A
      longer `max.poll.interval.ms` works too, but a consumer that really hangs is then noticed later.
    zh: 设置 `max.poll.records=2` 后，每批都能早早做完，{{ done }} 个视频各转码一次。调大 `max.poll.interval.ms` 也行，但真正卡死的消费者就要更晚才会被发现。
  change:
    consumers:
      encoder-1: &small { settings: { max.poll.records: 2 } }
      encoder-2: *small
  others:
    - consumers:
        encoder-1: &patient { settings: { max.poll.interval.ms: 60000 } }
        encoder-2: *patient
    - consumers:
        encoder-1: &worker { shape: worker-queue }
        encoder-2: *worker
  wrong:
    - consumers:
        encoder-1: &session { settings: { session.timeout.ms: 60000 } }
        encoder-2: *session
    - consumers:
        encoder-1: &early { commit: before-work }
        encoder-2: *early
    - consumers:
        encoder-1: &upsert { sink: upsert }
        encoder-2: *upsert
