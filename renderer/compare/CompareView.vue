<script setup lang="ts">
import PageFrame from '../common/PageFrame.vue'
</script>
<template>
  <PageFrame title="Compare"><div /></PageFrame>
</template>
