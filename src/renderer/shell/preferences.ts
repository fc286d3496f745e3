import { usePreferredLanguages } from '@vueuse/core';
import { watchEffect } from 'vue';
import { LANGUAGES, type Language } from '../../shared/words.ts';
import { language } from '../language.ts';
import { useWorkbench } from '../workbench/store.ts';

/** The first of the system's languages that the app speaks. */
function spokenOf(tags: readonly string[]): Language {
  return tags.flatMap((tag) => LANGUAGES.filter((spoken) => tag.split('-')[0] === spoken))[0] ?? 'en';
}

export function applyPreferences(): void {
  const workbench = useWorkbench();
  const systemLanguages = usePreferredLanguages();
  const root = document.documentElement;

  watchEffect(() => {
    const { theme, language: chosen } = workbench.state.preferences;
    language.value = chosen === 'system' ? spokenOf(systemLanguages.value) : chosen;
    root.lang = language.value === 'zh' ? 'zh-Hans' : 'en';
    root.dataset.theme = theme;
  });
}
