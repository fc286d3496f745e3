<script setup lang="ts">
import { Plug } from '@lucide/vue';
import { OUTSIDE_HOST } from '../../shared/faults/reach.ts';
import { nameOfEnd } from '../../shared/faults/wording.ts';
import { outsideParty, type OutsideClientStatus } from '../../shared/traffic.ts';
import { networkFaultItems } from '../faults/menu-items.ts';
import { language } from '../language.ts';
import { t } from './client-words.ts';
import ClientCard from './ClientCard.vue';
import { clientAnchor } from './geometry.ts';
import type { Side } from './wires.ts';

defineProps<{ client: OutsideClientStatus; side: Side; work: string }>();
</script>

<template>
  <ClientCard
    :name="nameOfEnd(outsideParty(client.clientId), language)"
    :icon="Plug"
    :menu="() => [networkFaultItems(OUTSIDE_HOST, client.clientId)]"
    :lines="work ? [work] : []"
    :badges="[{ text: t.outside, tone: 'cold' }, !client.connected && { text: t.gone }]"
    :faults-on="client.clientId"
    :down="!client.connected"
    :data-anchor="clientAnchor(outsideParty(client.clientId), side)"
  />
</template>
