<script setup lang="ts">
import PageFrame from '../common/PageFrame.vue'
</script>
<template>
  <PageFrame title="Design"><div /></PageFrame>
</template>
