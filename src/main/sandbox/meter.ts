import { ByteReader } from '../protocol/bytes/byte-reader.ts';
import { ByteWriter } from '../protocol/bytes/byte-writer.ts';

/** The 32-bit global that a metered module exports. It starts full. */
export const FUEL = 'fuel';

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
  const: 0x41,
  lessThan: 0x48,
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

/**
 * Rewrites a WebAssembly module so that each turn of a loop, and each bulk copy, burns fuel, and it traps
 * when there is none. So its work has a limit that no clock decides. It must import no globals.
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
      fuel = append(section, contents, [global, global]);
    } else if (id === Section.exports) {
      append(section, contents, [[FUEL.length, ...Buffer.from(FUEL), GLOBAL_EXPORT, fuel]]);
    } else if (id === Section.code) meterCode(section, contents, fuel);
    else contents.copy(section.bytes);
    out.int8(id);
    writeSized(out, contents);
  }
  return out.toBuffer();
}

/** Adds entries at the end of a section, where they shift no index. Returns the index of the first. */
function append(section: ByteReader, out: ByteWriter, entries: number[][]): number {
  const count = section.unsignedVarint();
  out.unsignedVarint(count + entries.length);
  out.copy(section.view(section.remaining));
  out.copy(Buffer.from(entries.flat()));
  return count;
}

/** The global after the fuel holds a copy's length while it is paid for. */
function meterCode(section: ByteReader, out: ByteWriter, fuel: number): void {
  const burn = (amount: number[]): number[] =>
    [
      [Op.globalGet, fuel, ...amount, Op.subtract, Op.globalSet, fuel],
      [Op.globalGet, fuel, Op.const, 0, Op.lessThan, Op.if, NO_RESULT, Op.unreachable, Op.end],
    ].flat();
  const length = [Op.globalGet, fuel + 1];
  const forLength = burn([...length, Op.const, BYTES_PER_TURN_BITS, Op.shiftRight]);
  const beforeCopy = Buffer.from([Op.globalSet, fuel + 1, ...forLength, ...length]);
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
  const operands = OPERANDS.find(([last]) => opcode <= last);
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
