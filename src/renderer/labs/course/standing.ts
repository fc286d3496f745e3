import { useLabs, type CourseLab } from '../store.ts';

export function isCompleted({ name }: CourseLab): boolean {
  return typeof useLabs().progress?.labs[name]?.completedAtMs === 'number';
}

export function standingOf(lab: CourseLab): 'completed' | 'open' | 'begun' | 'new' {
  const { openName, progress } = useLabs();
  if (isCompleted(lab)) return 'completed';
  if (lab.name === openName) return 'open';
  return progress?.labs[lab.name] ? 'begun' : 'new';
}

/** The first that is still to do, counting from after the named one and going round. */
export function labAfter(name?: string): CourseLab | undefined {
  const course = useLabs().course ?? [];
  const from = course.findIndex((lab) => lab.name === name) + 1;
  return [...course.slice(from), ...course.slice(0, from)].find(
    (lab) => lab.name !== name && !isCompleted(lab),
  );
}
