import { defineWords } from '../words.ts';

/** What may stand in a stream's key and value, each as an example, with its meaning. */
export const PLACEHOLDERS = defineWords(
  {
    '{{n}}': "The record's number in the stream, from 1.",
    '{{seq:1000|3}}': 'Counts up from 1000, and gives each number 3 times. Without |3, once.',
    '{{cycle:a|b|c}}': 'Each choice in turn.',
    '{{pick:a|b|c}}': 'One of the choices, at random.',
    '{{weighted:hot=8|a|b}}': 'One of the choices, by weight: here hot comes 8 times in 10.',
    '{{random:100}}': 'A random whole number below 100.',
    '{{skewed:100}}': 'A random whole number below 100, with small ones far more likely.',
    '{{phone}}': 'A random phone number that starts with 135, 138, 130 or 186.',
    '{{uuid}}': 'A random id.',
    '{{time}}': 'The time of sending.',
    '{{key}}': "In the value, the record's key.",
    '{{pad:1024}}': 'As many dots as bring the whole text to 1024 bytes.',
  },
  {
    '{{n}}': '消息在数据流中的序号，从 1 开始。',
    '{{seq:1000|3}}': '从 1000 起递增，每个数出现 3 次；省略 |3 则各出现一次。',
    '{{cycle:a|b|c}}': '依次循环各个选项。',
    '{{pick:a|b|c}}': '随机取一个选项。',
    '{{weighted:hot=8|a|b}}': '按权重取一个选项：此例中 hot 占十分之八。',
    '{{random:100}}': '小于 100 的随机整数。',
    '{{skewed:100}}': '小于 100 的随机整数，越小的数越常出现。',
    '{{phone}}': '以 135、138、130 或 186 开头的随机手机号。',
    '{{uuid}}': '随机 ID。',
    '{{time}}': '发送时间。',
    '{{key}}': '用于值中，表示该消息的键。',
    '{{pad:1024}}': '用点号把整段文本填充到 1024 字节。',
  },
);
