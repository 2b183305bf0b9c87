export function report(): void {
  throw new Error('This command is not built.')
}
export function printSummary(..._: unknown[]): void {}
