import { computed, type ComputedRef } from 'vue';
import { useDialogs } from '../ui/dialogs.ts';
import CreateTopicDialog from './CreateTopicDialog.vue';
import { useTopicNames } from './use-topic-names.ts';
import { t } from './words.ts';

/** The button for a new producer or consumer. While there is no topic, it makes that first. */
export function useNewActor(
  dialog: new () => { $props: { topic?: string } },
  label: () => string,
): ComputedRef<{ needsTopic: boolean; label: string; open: () => void }> {
  const dialogs = useDialogs();
  const topics = useTopicNames();
  return computed(() =>
    topics.value.length === 0
      ? { needsTopic: true, label: t.newTopic, open: () => dialogs.open(CreateTopicDialog, {}) }
      : { needsTopic: false, label: label(), open: () => dialogs.open(dialog, {}) },
  );
}
