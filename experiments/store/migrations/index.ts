const files = import.meta.glob<string>('./*.sql', { query: '?raw', import: 'default', eager: true })

/** A store's `user_version` is how many of these it has had. Never edit one that has been released. */
export const MIGRATIONS: readonly string[] = Object.keys(files)
  .sort()
  .map((name) => files[name])
