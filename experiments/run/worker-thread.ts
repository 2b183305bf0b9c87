export { playBatch as default } from './batch'
