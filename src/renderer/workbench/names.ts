import { ref, type Ref } from 'vue';
import { freeName } from '../../shared/free-name.ts';
import type { WorldState } from '../../shared/state.ts';
import { wordRefusal } from '../refusals/translate.ts';
import { useWorld } from './store.ts';

export function actorNames({ producers, consumers }: WorldState): string[] {
  return [...producers, ...consumers].map(({ spec }) => spec.name);
}

/** The name in an actor's form. Saving replaces an actor of the same name, so `claim` refuses a taken one. */
export function useActorName(
  stem: string,
  existing: string | undefined,
): { name: Ref<string>; claim(): string } {
  const world = useWorld();
  const name = ref(existing ?? freeName(stem, actorNames(world.value)));

  function claim(): string {
    const wanted = name.value.trim();
    if (wanted !== existing && actorNames(world.value).includes(wanted))
      throw new Error(wordRefusal(`The name ${wanted} is taken.`));
    return wanted;
  }

  return { name, claim };
}
