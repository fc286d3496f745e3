import { ref } from 'vue';

/** The starter and the solution are shown in the same language, in every challenge that has it. */
export const chosenProgram = ref<string>();
