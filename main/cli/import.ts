export function importEpisodes(): void {
  throw new Error('This command is not built.')
}
