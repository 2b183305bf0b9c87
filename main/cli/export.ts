export function exportSweep(): void {
  throw new Error('This command is not built.')
}
