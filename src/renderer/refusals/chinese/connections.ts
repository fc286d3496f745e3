export const CONNECTION_REFUSALS = {
  'The certificate of {} is for another host name. Connect by a name that it lists.':
    '{0} 的证书属于其他主机名。请使用证书中列出的名称连接。',
  'The certificate of {} has expired, or is not valid yet.': '{0} 的证书已过期或尚未生效。',
  'The certificate of {} is not trusted ({}). Give the certificate of the authority that signed it.':
    '{0} 的证书不受信任（{1}）。请提供签发它的 CA 证书。',
  'The broker at {} asks for a client certificate that it trusts.':
    '{0} 上的 Broker 要求提供它信任的客户端证书。',
  'TLS with {} failed ({}). That port may not use TLS.':
    '与 {0} 的 TLS 连接失败（{1}）。该端口可能未启用 TLS。',
  'The broker at {} hung up during the TLS handshake. That port may not use TLS, or may ask for a client certificate.':
    '{0} 上的 Broker 在 TLS 握手时断开了连接。该端口可能未启用 TLS，或要求客户端证书。',
  'The broker at {} expects TLS on that port.': '{0} 上的 Broker 要求该端口使用 TLS。',
  'A client certificate and its private key go together. Give both, or neither.':
    '客户端证书和私钥必须同时提供，或都不提供。',
  'The CA certificate cannot be read. It must be PEM, from its BEGIN line to its END line.':
    '无法读取 CA 证书。它必须是 PEM 格式，包含从 BEGIN 行到 END 行的全部内容。',
  'The client certificate or its key cannot be used ({}). Both must be PEM and belong together, and an encrypted key needs its password.':
    '无法使用客户端证书或私钥（{0}）。两者必须是相互匹配的 PEM，加密的私钥还需要密码。',
  'The broker at {} did not prove that it knows the password, so it is not trusted.':
    '{0} 上的 Broker 未能证明它知道密码，因此不予信任。',
  'The broker at {} does not take {}. It takes {}.': '{0} 上的 Broker 不支持 {1}，它支持 {2}。',
  'The broker at {} does not use SASL on that port. Connect without a password.':
    '{0} 上的 Broker 在该端口未启用 SASL。请不带密码连接。',
  'The broker at {} refused the user name {} or its password ({}).':
    '{0} 上的 Broker 拒绝了用户名 {1} 或其密码（{2}）。',
  'The broker at {} asks for a user name and password, by {}.':
    '{0} 上的 Broker 要求用户名和密码，认证机制为 {1}。',
  'This connection is read-only. Unlock it to change anything.': '此连接为只读。解锁后才能进行更改。',
  'A real cluster cannot show or do that.': '真实集群不支持此项查看或操作。',
  'A real cluster takes no faults, and has no terminal or ledger.':
    '真实集群不接受故障注入，也没有终端和账本。',
  "Only the leader's log of a real cluster can be read.": '真实集群只能读取 Leader 的日志。',
  '{} holds records in a format from before Kafka 0.11.': '{0} 中有 Kafka 0.11 之前格式的消息。',
  '{} is not connected. Choose it in the list of clusters first.': '{0} 尚未连接。请先在集群列表中选择它。',
  'Give the password of {}.': '请填写 {0} 的密码。',
  'Give the private key of the client certificate.': '请填写客户端证书的私钥。',
  'Give the user name.': '请填写用户名。',
  'Give the bootstrap servers as host:port, with commas between them.':
    '请按 host:port 填写 Bootstrap 地址，多个地址用逗号分隔。',
  'A certificate must not hold a private key.': '证书中不能包含私钥。',
  'PLAIN without TLS sends the password in clear. Switch TLS on, choose SCRAM, or allow it.':
    '不启用 TLS 时，PLAIN 会以明文发送密码。请启用 TLS、改用 SCRAM，或明确允许。',
  'Only a connection to a real cluster can do that.': '只有真实集群的连接才能执行此操作。',
  'A lab runs on its own time, so no other client can join it.': '实验按自己的时间运行，其他客户端无法接入。',
};
