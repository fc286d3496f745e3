import { execFile, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';

export const KAFKA_VERSION = '4.4.0';
export const CACHE_FOLDER = join(import.meta.dirname, '../../../.cache');

/** The broker, Kafka's tools, and a logger that writes to standard error. */
const KAFKA_ARTIFACTS = [
  `org.apache.kafka:kafka_2.13:${KAFKA_VERSION}`,
  `org.apache.kafka:kafka-tools:${KAFKA_VERSION}`,
  'org.slf4j:slf4j-simple:1.7.36',
];

const COPY_GOAL = 'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies';

/** These JVMs live for seconds and share a small machine, so starting quickly beats running quickly. */
export const LIGHT_JVM = [
  '-Xmx384m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
  '-Xlog:disable',
  '-Djava.net.preferIPv4Stack=true',
];

function projectFile(coordinates: readonly string[]): string {
  const dependencies = coordinates.map((coordinate) => {
    const [group, artifact, version] = coordinate.split(':');
    return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency>`;
  });
  return `<project><modelVersion>4.0.0</modelVersion>
    <groupId>brokerlab</groupId><artifactId>jars</artifactId><version>0</version>
    <dependencies>${dependencies.join('')}</dependencies></project>`;
}

async function download(coordinates: readonly string[], folder: string): Promise<void> {
  mkdirSync(CACHE_FOLDER, { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  try {
    writeFileSync(join(draft, 'pom.xml'), projectFile(coordinates));
    const options = ['--batch-mode', '--quiet', '-DincludeScope=runtime', `-DoutputDirectory=${draft}`];
    await promisify(execFile)('mvn', [...options, COPY_GOAL], { cwd: draft }).catch((error) => {
      throw new Error(`Maven could not fetch ${coordinates.join(', ')}:\n${error.stdout || error.message}`);
    });
    // The folder appears whole or not at all, and another run may have got there first.
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** The jars of these `group:artifact:version` coordinates and of all they need, fetched on first use. */
export async function jars(coordinates: readonly string[] = KAFKA_ARTIFACTS): Promise<string[]> {
  const digest = createHash('sha256').update(coordinates.join()).digest('hex').slice(0, 12);
  const folder = join(CACHE_FOLDER, `jars-${digest}`);
  if (!existsSync(folder)) await download(coordinates, folder);
  const names = readdirSync(folder).filter((name) => name.endsWith('.jar'));
  return names.sort().map((name) => join(folder, name));
}

export async function classpath(coordinates?: readonly string[]): Promise<string> {
  return (await jars(coordinates)).join(delimiter);
}

export interface ToolOptions {
  /** By default, the broker and Kafka's tools. */
  coordinates?: readonly string[];
  input?: string;
  timeoutMs?: number;
}

/** Runs a class such as `org.apache.kafka.tools.TopicCommand`, or a `.java` file, to its end. */
export async function runTool(mainClass: string, args: readonly string[], options: ToolOptions = {}) {
  const { coordinates, input = '', timeoutMs = 120_000 } = options;
  const logging = '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn';
  const command = [...LIGHT_JVM, logging, '-cp', await classpath(coordinates), mainClass, ...args];
  const child = spawn('java', command, { timeout: timeoutMs, killSignal: 'SIGKILL' });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.end(input);
  const [exitCode] = await once(child, 'close');
  return { exitCode: exitCode as number | null, ...output };
}
