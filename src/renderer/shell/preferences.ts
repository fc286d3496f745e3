import { usePreferredLanguages } from '@vueuse/core';
import { watchEffect } from 'vue';
import { language } from '../language.ts';

export function applyPreferences(): void {
  const systemLanguages = usePreferredLanguages();
  watchEffect(() => {
    language.value = systemLanguages.value[0]?.startsWith('zh') ? 'zh' : 'en';
    document.documentElement.lang = language.value === 'zh' ? 'zh-Hans' : 'en';
  });
}
