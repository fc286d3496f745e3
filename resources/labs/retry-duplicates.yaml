# yaml-language-server: $schema=../lab.schema.json
format: 1
kind: incident
track: producing
order: 110
title:
  en: Charged twice for one coffee
  zh: 一杯咖啡，扣了两次钱
summary:
  en: A lost response looks just like a lost request, so a retry writes the record again.
  zh: 响应丢失和请求丢失看起来一模一样，于是重试把消息又写了一遍。

topics:
  charges: { replicas: [[0, 1, 2]] }
producers:
  till: { settings: { acks: all, enable.idempotence: false } }
consumers:
  bank:

measures:
  charged:
    say: { en: Charges made, zh: 扣款次数 }
    is: rows('bank').length
  charges:
    say: { en: Sales charged, zh: 已扣款的销售 }
    is: rows('bank').value.sorted()
  confirmed:
    say: { en: Successes that the till heard of, zh: till 得知成功的笔数 }
    is: producer('till').acknowledged

intro:
  en: |
    A café's **till** writes a record for each sale, and the **bank** charges the card. The till has `acks=all`, and
    retries whatever is not acknowledged. It also has `enable.idempotence=false`, the default in librdkafka and,
    before Kafka 3.0, in Java.
  zh: |
    咖啡馆的收银机 **till** 为每笔销售写一条消息，**bank** 据此扣款。till 使用 `acks=all`，没有得到确认就重试。它还设置了 `enable.idempotence=false`，这是 librdkafka 的默认值，也是 Kafka 3.0 之前 Java 客户端的默认值。

steps:
  - title: { en: A request is lost, zh: 请求丢了 }
    say:
      en: The till sells a tea. Its request is lost on the way to the leader.
      zh: till 卖出一杯茶。请求在发往 Leader 的途中丢失。
    show: stage
    speed: 0.05
    do:
      - request.drop: { api: Produce, clientId: till, lose: request }
      - producer.send: { name: till, record: { key: sale-1, value: tea } }
        mayFail: true
    check: producer('till').retries == 1 && records('charges').value == ['tea']
    explain:
      en: The connection broke with no answer, so the till sent the record again. The retry saved the sale.
      zh: 连接断开，没有应答，于是 till 重发了消息。重试挽救了这笔销售。

  - title: { en: A response is lost, zh: 响应丢了 }
    say:
      en: The till sells a coffee. This time the request arrives, and the answer is lost on its way back.
      zh: till 卖出一杯咖啡。这次请求到了，应答却在返回途中丢失。
    show: stage
    speed: 0.05
    predict:
      ask:
        en: The till retries, with the same key and value. What does the leader do?
        zh: till 用相同的键和值重试。Leader 会怎么做？
      options:
        - say: { en: It appends the record a second time., zh: 把消息再追加一遍。 }
          when: records('charges').length == 3
        - say: { en: 'It sees the same key, and replaces the first record.', zh: 发现键相同，覆盖第一条。 }
          when: records('charges').length == 2 && coffee.offset == 2
        - say: { en: 'It sees the same bytes, and ignores the retry.', zh: 发现内容相同，忽略这次重试。 }
          when: records('charges').length == 2 && coffee.offset == 1
      explain:
        en: A broker compares neither keys nor values. Two equal records could be two coffees.
        zh: Broker 既不比较键，也不比较值。两条一样的消息，完全可能是两杯咖啡。
    do:
      - request.drop: { api: Produce, clientId: till, lose: response }
      - producer.send: { name: till, record: { key: sale-2, value: coffee } }
        mayFail: true
        as: coffee
    check: records('charges').value == ['tea', 'coffee', 'coffee'] && coffee.offset == 2
    explain:
      en: |
        To the till, both faults looked the same. It reports one success, at offset {{ coffee.offset }}, and knows
        nothing of the copy before it.
      zh: 在 till 看来，两次故障毫无区别。它报告了一次成功，偏移量是 {{ coffee.offset }}，对前面那一份一无所知。

  - title: { en: The bank charges, zh: 银行扣款 }
    say:
      en: The bank processes each record in the log, once.
      zh: bank 把日志里的每条消息各处理一次。
    show: ledger
    do:
      - wait: 2s
    check: charged == 3 && duplicated == 1
    explain:
      en: It made {{ charged }} charges for {{ producer('till').sent }} sales.
      zh: "{{ producer('till').sent }} 笔销售，扣了 {{ charged }} 次款。"

explain:
  en: |
    Retrying gives **at least once**, and not retrying gives at most once. The producer alone cannot do better,
    since it cannot tell which message was lost. Somebody downstream has to recognise the repeat.
  zh: 重试得到的是**至少一次**，不重试得到的是至多一次。单靠生产者无法做得更好，因为它分不清丢的是请求还是响应。必须由下游的某一方识别出重复。

goals:
  - say: { en: Each sale is charged exactly once, zh: 每笔销售恰好扣款一次 }
    check: charges == ['coffee', 'tea']
  - say: { en: The till hears that both succeeded, zh: till 得知两笔都成功了 }
    check: confirmed == 2

hints:
  - en: Without retries the tea is gone. Keep them, and make them recognisable.
    zh: 不重试，那杯茶就丢了。保留重试，但要让重试能被认出来。
  - en: Look at `enable.idempotence`.
    zh: 看看 `enable.idempotence`。

solution:
  say:
    en: |
      An **idempotent** producer numbers its batches. The leader knew the retry by its number, and answered without
      appending it. A sink that writes by sale id cures this too, though the copy stays in the log for every other
      reader. In production, set `enable.idempotence=true` explicitly, in every client.
    zh: |
      **幂等**生产者会给批次编号。Leader 凭编号认出了重试，只应答而不追加。让下游存储按销售 ID 写入也能解决问题，但重复的消息仍留在日志里，其他读取者照样会读到。在生产环境中，请在每个客户端里显式设置 `enable.idempotence=true`。
  change:
    producers: { till: { settings: { enable.idempotence: true } } }
  others:
    - consumers: { bank: { sink: upsert } }
  wrong:
    - producers: { till: { settings: { retries: 0 } } }
    - producers: { till: { settings: { max.in.flight.requests.per.connection: 1 } } }
    - consumers: { bank: { sink: store-offset } }
