import { defineStore } from 'pinia';
import { computed, ref, shallowReactive } from 'vue';
import { holdingsOf, racksOf, sortedTopics } from '../cluster/holdings.ts';
import { useWorld } from '../workbench/store.ts';
import { useCommands } from '../workbench/use-commands.ts';
import { planTiles } from './plan.ts';
import { wiresOf } from './wires.ts';

/** What the picture spends on other things than brokers. */
const CONTROLLER_PX = 40;
const RACK_PX = 32;
const BAND_GAP_PX = 3;
const TALLEST_BAND_PX = 250;
/** A broker's head takes one of three forms, each of which needs this much height. */
const BAND_PX = { roomy: 118, plain: 60, tight: 32 };
/** The padding around its tiles, with the line of cross-rack bytes where there is one. */
const BAND_TRIM_PX = { roomy: 24, plain: 8, tight: 2 };

export const useStage = defineStore('stage', () => {
  const world = useWorld();
  const { action, run } = useCommands();

  const showsInternal = ref(false);
  const showsRoutine = ref(false);
  /** Whether a topic is unfolded, by its id, where the user has said. */
  const choices = shallowReactive(new Map<string, boolean>());
  /** The partition under the pointer, whose other replicas light up. */
  const pointedAt = ref<string>();
  /** The broker whose head is under the pointer, whose links stand out. */
  const pointedBroker = ref<number>();
  const pictureHeightPx = ref(0);
  const tilesWidthPx = ref(0);

  // A step apart, so that what follows is worked out again only when these parts of the state change.
  const brokers = computed(() => world.value.cluster.brokers);
  const allTopics = computed(() => world.value.cluster.topics);

  const racks = computed(() => racksOf(brokers.value));
  const topics = computed(() => sortedTopics(allTopics.value));
  const holdings = computed(() => new Map(brokers.value.map(({ id }) => [id, holdingsOf(topics.value, id)])));

  const bandPx = computed(() => {
    const apartPx = world.value.cluster.combined ? 0 : CONTROLLER_PX;
    const sharePx = (pictureHeightPx.value - apartPx - RACK_PX * racks.value.length) / brokers.value.length;
    return Math.min(TALLEST_BAND_PX, Math.max(BAND_PX.tight, Math.floor(sharePx) - BAND_GAP_PX));
  });
  const density = computed(() =>
    bandPx.value >= BAND_PX.roomy ? 'roomy' : bandPx.value >= BAND_PX.plain ? 'plain' : 'tight',
  );

  const isShown = ({ internal }: { internal: boolean }): boolean => showsInternal.value || !internal;
  const shownTopics = computed(() => topics.value.filter(isShown));
  const plan = computed(() =>
    planTiles({
      topics: shownTopics.value,
      holdings: new Map(
        Array.from(holdings.value, ([id, held]) => [id, held.filter(({ topic }) => isShown(topic))]),
      ),
      choices,
      room: { widthPx: tilesWidthPx.value, heightPx: bandPx.value - BAND_TRIM_PX[density.value] },
    }),
  );

  const wires = computed(() => wiresOf(world.value, showsRoutine.value));
  /** Faults that are marked on a link, and so need no line on the cards at its ends. */
  const markedFaults = computed(() => new Set(wires.value.flatMap(({ marks }) => marks.map(({ id }) => id))));

  return {
    action,
    run,
    showsInternal,
    showsRoutine,
    choices,
    pointedAt,
    pointedBroker,
    pictureHeightPx,
    tilesWidthPx,
    racks,
    shownTopics,
    holdings,
    bandPx,
    density,
    plan,
    wires,
    markedFaults,
  };
});
