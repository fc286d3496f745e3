<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { DEFAULT_RACKS, MAX_BROKERS } from '../../shared/cluster/spec.ts';
import UiButton from '../ui/UiButton.vue';
import { t } from './words.ts';

/** The rack of each broker, by broker id. */
const racks = defineModel<string[]>({ required: true });

function add(): void {
  racks.value = [...racks.value, DEFAULT_RACKS[racks.value.length % DEFAULT_RACKS.length] ?? ''];
}

function rename(id: number, event: Event): void {
  racks.value = racks.value.with(id, (event.target as HTMLInputElement).value);
}
</script>

<template>
  <fieldset>
    <legend class="soft">
      {{ t.layout(racks.length, new Set(racks.map((rack) => rack.trim())).size) }}
    </legend>
    <div class="brokers">
      <div v-for="(rack, id) in racks" :key="id" class="broker">
        <div class="row">
          <strong class="grow">Broker {{ id }}</strong>
          <UiButton
            variant="quiet"
            small
            :icon="X"
            :label="t.removeBroker(id)"
            :disabled="racks.length === 1"
            @click="racks = racks.toSpliced(id, 1)"
          />
        </div>
        <label class="row">
          <span class="hint">{{ t.rack }}</span>
          <input
            class="input"
            :value="rack"
            required
            :aria-label="t.rackOf(id)"
            @input="rename(id, $event)"
          />
        </label>
      </div>
      <button v-if="racks.length < MAX_BROKERS" type="button" class="row soft add" @click="add">
        <Plus />{{ t.addBroker }}
      </button>
    </div>
  </fieldset>
</template>

<style scoped>
legend {
  margin-bottom: 6px;
  padding: 0;
  font-size: var(--size-small);
  font-weight: 500;
}
.brokers {
  display: grid;
  grid-template-columns: repeat(5, minmax(0, 1fr));
  gap: 8px;
}
.broker,
.add {
  min-height: 68px;
  border: 1px solid var(--line);
  border-radius: 8px;
}
.broker {
  display: grid;
  gap: 2px;
  padding: 4px 6px 6px 10px;
  background: var(--canvas);
}
.add {
  justify-content: center;
  gap: 4px;
  border: 1px dashed var(--line-strong);
}
.add:hover {
  background: var(--hover);
}
.hint {
  flex: none;
}
</style>
