<script setup lang="ts">
import PageFrame from '../common/PageFrame.vue'
</script>
<template>
  <PageFrame title="Games"><div /></PageFrame>
</template>
