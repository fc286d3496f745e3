import { ByteReader } from '../protocol/bytes/byte-reader.ts';
import { ByteWriter } from '../protocol/bytes/byte-writer.ts';

/** The 32-bit globals that the meter adds. Each starts at its largest. */
const ADDED = ['fuel', 'reserve', 'lampAddress', 'copyLength'] as const;

/** The module's own first global is exported too. */
export type MeteredExports = Record<(typeof ADDED)[number] | 'stackPointer', { value: number }>;

const PREAMBLE_BYTES = 8;
const Section = { globals: 6, exports: 7, code: 10 };
const Op = {
  unreachable: 0x00,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  branchTable: 0x0e,
  globalGet: 0x23,
  globalSet: 0x24,
  storeByte: 0x3a,
  const: 0x41,
  lessThan: 0x48,
  add: 0x6a,
  subtract: 0x6b,
  shiftRight: 0x76,
  extended: 0xfc,
};
const Extended = { lastConversion: 7, memoryCopy: 10, memoryFill: 11 };
const [INT32, NO_RESULT, MUTABLE, GLOBAL_EXPORT] = [0x7f, 0x40, 1, 3];
const LARGEST_INT32 = [0xff, 0xff, 0xff, 0xff, 0x07];
/** Copying or filling 2 ** this many bytes takes about as long as one turn of a loop. */
const BYTES_PER_TURN_BITS = 6;

/** What follows each run of opcodes, up to its last: so many LEB128 numbers, then so many plain bytes. */
const OPERANDS = [
  [0x01, 0, 0], // unreachable, nop
  [0x04, 1, 0], // block, loop, if
  [0x0b, 0, 0], // else, end
  [0x0e, 1, 0], // branches
  [0x0f, 0, 0], // return
  [0x10, 1, 0], // call
  [0x11, 2, 0], // call_indirect
  [0x1b, 0, 0], // drop, select
  [0x26, 1, 0], // locals, globals, tables
  [0x3e, 2, 0], // loads, stores
  [0x42, 1, 0], // memory.size, memory.grow, whole constants
  [0x43, 0, 4], // f32.const
  [0x44, 0, 8], // f64.const
  [0xc4, 0, 0], // arithmetic
] as const;
const OPERANDS_BY_OPCODE = Array.from({ length: 256 }, (_, opcode) =>
  OPERANDS.find(([last]) => opcode <= last),
);

/**
 * Rewrites a WebAssembly module so that each turn of a loop, and each bulk copy, burns fuel. When the fuel is
 * gone it sets the byte at `lampAddress`, which the code within can watch, and when the reserve is gone too it
 * traps. So its work has a limit that no clock decides. It must import no globals.
 */
export function meter(module: Buffer): Buffer {
  const reader = new ByteReader(module);
  const out = new ByteWriter(2 * module.length);
  out.copy(reader.view(PREAMBLE_BYTES));
  let fuel = 0;
  while (reader.remaining > 0) {
    const id = reader.uint8();
    const section = new ByteReader(reader.view(reader.unsignedVarint()));
    const contents = new ByteWriter();
    if (id === Section.globals) {
      const global = [INT32, MUTABLE, Op.const, ...LARGEST_INT32, Op.end];
      fuel = append(section, contents, Array<number[]>(ADDED.length).fill(global));
    } else if (id === Section.exports) {
      const added = ADDED.map((name, index) => exportOf(name, fuel + index));
      append(section, contents, [...added, exportOf('stackPointer', 0)]);
    } else if (id === Section.code) meterCode(section, contents, fuel);
    else contents.copy(section.bytes);
    out.int8(id);
    writeSized(out, contents);
  }
  return out.toBuffer();
}

function exportOf(name: keyof MeteredExports, global: number): number[] {
  return [name.length, ...Buffer.from(name), GLOBAL_EXPORT, global];
}

/** Adds entries at the end of a section, where they shift no index. Returns the index of the first. */
function append(section: ByteReader, out: ByteWriter, entries: number[][]): number {
  const count = section.unsignedVarint();
  out.unsignedVarint(count + entries.length);
  out.copy(section.view(section.remaining));
  out.copy(Buffer.from(entries.flat()));
  return count;
}

function meterCode(section: ByteReader, out: ByteWriter, fuel: number): void {
  const get = (name: (typeof ADDED)[number]): number[] => [Op.globalGet, fuel + ADDED.indexOf(name)];
  const set = (name: (typeof ADDED)[number]): number[] => [Op.globalSet, fuel + ADDED.indexOf(name)];
  const ifNegative = [Op.const, 0, Op.lessThan, Op.if, NO_RESULT];
  const burn = (amount: number[]): number[] =>
    [
      [...get('fuel'), ...amount, Op.subtract, ...set('fuel')],
      [...get('fuel'), ...ifNegative],
      [...get('lampAddress'), Op.const, 1, Op.storeByte, 0, 0],
      [...get('fuel'), ...get('reserve'), Op.add, ...ifNegative, Op.unreachable, Op.end],
      [Op.end],
    ].flat();
  const forLength = burn([...get('copyLength'), Op.const, BYTES_PER_TURN_BITS, Op.shiftRight]);
  const beforeCopy = Buffer.from([...set('copyLength'), ...forLength, ...get('copyLength')]);
  const inLoop = Buffer.from(burn([Op.const, 1]));

  out.unsignedVarint(section.unsignedVarint());
  while (section.remaining > 0) {
    const code = new ByteReader(section.view(section.unsignedVarint()));
    const body = new ByteWriter();
    let copied = 0;
    const insert = (at: number, bytes: Buffer): void => {
      body.copy(code.bytes.subarray(copied, at));
      body.copy(bytes);
      copied = at;
    };
    // The locals: a count and a type for each group.
    skipNumbers(code, 2 * code.unsignedVarint());
    while (code.remaining > 0) {
      const at = code.position;
      const kind = skipInstruction(code);
      if (kind === 'loop') insert(code.position, inLoop);
      else if (kind === 'copy') insert(at, beforeCopy);
    }
    body.copy(code.bytes.subarray(copied));
    writeSized(out, body);
  }
}

function skipInstruction(code: ByteReader): 'loop' | 'copy' | 'other' {
  const opcode = code.uint8();
  if (opcode === Op.extended) {
    const operation = code.unsignedVarint();
    if (operation <= Extended.lastConversion) return 'other';
    if (operation === Extended.memoryCopy || operation === Extended.memoryFill) {
      code.skip(operation === Extended.memoryCopy ? 2 : 1);
      return 'copy';
    }
  }
  const operands = OPERANDS_BY_OPCODE[opcode];
  if (!operands) throw new Error(`The WebAssembly instruction 0x${opcode.toString(16)} cannot be metered.`);
  if (opcode === Op.branchTable) skipNumbers(code, code.unsignedVarint());
  skipNumbers(code, operands[1]);
  code.skip(operands[2]);
  return opcode === Op.loop ? 'loop' : 'other';
}

function skipNumbers(code: ByteReader, count: number): void {
  while (count > 0) if (code.uint8() < 0x80) count--;
}

function writeSized(out: ByteWriter, contents: ByteWriter): void {
  out.unsignedVarint(contents.length);
  out.copy(contents.toBuffer());
}
