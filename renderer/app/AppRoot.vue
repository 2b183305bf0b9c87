<script setup lang="ts">
import { NConfigProvider, NDialogProvider, NMessageProvider } from 'naive-ui'
import AppFrame from './AppFrame.vue'
import { theme, themeOverrides } from './theme'
</script>

<template>
  <NConfigProvider :theme :theme-overrides abstract>
    <NMessageProvider placement="bottom">
      <NDialogProvider>
        <AppFrame />
      </NDialogProvider>
    </NMessageProvider>
  </NConfigProvider>
</template>
