import { defineStore } from 'pinia';
import { computed, nextTick, reactive, ref, shallowRef } from 'vue';
import type { Input, Method, Results } from '../../shared/api.ts';
import type { CourseProgress } from '../../shared/labs/progress.ts';
import { LAB_SCOPE, type LabView } from '../../shared/labs/view.ts';
import { useRoute } from '../shell/route.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { useWorkbench } from '../workbench/store.ts';
import { showStep } from './step-screens.ts';
import { t } from './words.ts';

export type CourseLab = Results['listLabs'][number];

/** The course, the learner's progress, and the way into and out of a lab. It outlasts every world. */
export const useLabs = defineStore('labs', () => {
  const workbench = useWorkbench();
  const route = useRoute();

  const course = shallowRef<CourseLab[]>();
  const progress = shallowRef<CourseProgress>();
  /** The predictions of the open lab that the learner chose not to make. */
  const skipped = reactive(new Set<string>());
  /** Someone who came only to watch is offered the whole story first, and not its steps. */
  const cameToWatch = ref(false);
  /** The learner is moving through time, so the screen stays where it is. */
  const seeks = ref(0);

  /** The lab in view. */
  const lab = computed(() => (workbench.state.phase === 'open' ? workbench.state.lab : undefined));
  /** The lab that is open, whether or not it is in view. */
  const openName = computed(() => workbench.state.scopes.find(({ id }) => id === LAB_SCOPE)?.name);
  /** No time may pass until it is made. */
  const awaitedPrediction = computed(() =>
    [lab.value?.prediction, lab.value?.steps.find(({ status }) => status === 'next')?.prediction].find(
      (question) => question?.given === null && !question.result && !skipped.has(question.id),
    ),
  );

  async function load(): Promise<void> {
    [course.value, progress.value] = await Promise.all([
      workbench.call('listLabs', {}),
      workbench.call('getLabProgress', {}),
    ]);
  }

  /** By the time it resolves, the state shows what the call did. */
  async function call<M extends Method>(method: M, input: Input<M>): Promise<Results[M]> {
    const result = await workbench.call(method, input);
    await workbench.refresh();
    return result;
  }

  /** Going past a prediction would give its answer away. */
  function haltedAtPrediction(moment: Input<'seekLab'>): Input<'seekLab'> {
    const step = (lab.value?.steps ?? []).findIndex(
      ({ status, openPredictionId, atMs }, index) =>
        status === 'ahead' &&
        openPredictionId !== null &&
        !skipped.has(openPredictionId) &&
        ('step' in moment ? index < moment.step : atMs !== null && atMs <= moment.atMs),
    );
    return step < 0 ? moment : { step };
  }

  async function seek(moment: Input<'seekLab'>): Promise<void> {
    seeks.value++;
    try {
      await call('seekLab', haltedAtPrediction(moment));
      await nextTick();
    } finally {
      seeks.value--;
    }
  }

  async function resume(): Promise<void> {
    await workbench.view(LAB_SCOPE);
    // A change of world sends the page to the top of a screen, which must not undo this.
    await nextTick();
    const steps = lab.value?.steps ?? [];
    route.go('stage');
    showStep(steps[Math.max(0, stepInView(steps))]);
  }

  /** Free play is kept nowhere, so the learner is asked before it is thrown away. */
  async function leaving(proceed: () => Promise<void>): Promise<void> {
    const state = openName.value === undefined ? undefined : await workbench.call('getState', {}, LAB_SCOPE);
    const left = state?.phase === 'open' ? state.lab : undefined;
    if (left?.listing !== null || left.runs.every(({ commands }) => commands.length === 0)) return proceed();
    useDialogs().confirm({ ...t.leaveFreePlay, submit: proceed });
  }

  async function enter(opening: Promise<unknown>, toWatch = false): Promise<void> {
    await opening;
    skipped.clear();
    cameToWatch.value = toWatch;
    await resume();
  }

  function open(name: string, toWatch = false): Promise<void> {
    if (name === openName.value) return resume();
    return leaving(() => enter(workbench.call('openLab', { name }), toWatch));
  }

  async function shut(): Promise<void> {
    await call('closeLab', {});
    await nextTick();
    route.go('labs');
  }

  return {
    ...{ course, progress, skipped, cameToWatch, seeks, lab, openName, awaitedPrediction },
    ...{ load, call, seek, resume, leaving, enter, open, shut },
  };
});

/** The last step that has begun, or -1. */
export const stepInView = (steps: LabView['steps']): number =>
  steps.findLastIndex(({ status }) => status !== 'ahead' && status !== 'next');
