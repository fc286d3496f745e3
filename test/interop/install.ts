import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { CACHE_FOLDER, classpath, LIGHT_JVM } from '../kafka/support/jars.ts';

export const DRIVERS = join(import.meta.dirname, 'drivers');
const BUILT = join(CACHE_FOLDER, 'drivers');
const run = promisify(execFile);

/** Each gives the command that starts a driver. All are quick once the cache has what they need. */
export async function javaProgram(name: string, coordinates: string[]) {
  const libraries = await classpath([...coordinates, 'org.slf4j:slf4j-simple:1.7.36']);
  const classes = join(BUILT, 'java');
  await run('javac', ['-cp', libraries, '-d', classes, join(DRIVERS, `${name}.java`)]);
  const logging = '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn';
  return ['java', ...LIGHT_JVM, logging, '-cp', libraries + delimiter + classes, name];
}

let virtualEnvironment: Promise<string> | undefined;

export async function pythonProgram(file: string) {
  virtualEnvironment ??= (async () => {
    const python = join(BUILT, 'python/bin/python');
    if (!existsSync(python)) await run('python3', ['-m', 'venv', join(BUILT, 'python')]);
    await run(python, ['-m', 'pip', 'install', '--quiet', '-r', join(DRIVERS, 'requirements.txt')]);
    return python;
  })();
  return [await virtualEnvironment, '-X', 'utf8', join(DRIVERS, file)];
}

export async function goProgram(name: string) {
  const binary = join(BUILT, name);
  await run('go', ['build', '-buildvcs=false', '-o', binary, `./${name}`], { cwd: join(DRIVERS, 'go') });
  return [binary];
}
