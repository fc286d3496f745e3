<script setup lang="ts">
import { X, Zap } from '@lucide/vue';
import { computed } from 'vue';
import { isOn } from '../../shared/faults/fault.ts';
import type { LinkEnd } from '../../shared/faults/reach.ts';
import { labelFault } from '../../shared/faults/wording.ts';
import { language } from '../language.ts';
import ActionError from '../ui/ActionError.vue';
import UiButton from '../ui/UiButton.vue';
import { useWorld } from '../workbench/store.ts';
import { useCommands } from '../workbench/use-commands.ts';
import { t } from './words.ts';

const { on, except } = defineProps<{
  /** Without it, every fault in force is listed. */
  on?: LinkEnd;
  /** The ids of faults that are shown elsewhere. */
  except?: ReadonlySet<number>;
}>();

const world = useWorld();
const { action, run } = useCommands();

const faults = computed(() =>
  world.value.cluster.faults.filter(
    (fault) => !except?.has(fault.id) && (on === undefined || isOn(fault, on)),
  ),
);
</script>

<template>
  <ul v-if="faults.length > 0" class="faults">
    <li v-for="fault in faults" :key="fault.id" class="fault" data-tone="warn">
      <Zap class="toned" />
      <span class="grow">{{ labelFault(fault, language) }}</span>
      <UiButton
        variant="quiet"
        small
        :icon="X"
        :label="t.clear(labelFault(fault, language))"
        @click="run({ type: 'fault.clear', faultId: fault.id })"
      />
    </li>
    <li v-if="action.error"><ActionError :action /></li>
  </ul>
</template>

<style scoped>
.faults {
  display: grid;
  gap: 4px;
}
.fault {
  display: flex;
  align-items: flex-start;
  gap: 6px;
  padding: 1px 1px 1px 8px;
  border-radius: var(--radius);
  background: var(--tone-wash);
  font-size: var(--size-small);
  line-height: 16px;
  overflow-wrap: anywhere;
}
.fault > .lucide {
  width: 12px;
  margin-top: 5px;
}
.grow {
  padding: 4px 0;
}
</style>
