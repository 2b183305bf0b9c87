export const SCHEME = 'app'
export const ORIGIN = `${SCHEME}://parley`

/** Compared as text, since Node gives every `app://` URL the origin "null". */
export const isOurs = (url: string | undefined): boolean =>
  url === ORIGIN || (url?.startsWith(`${ORIGIN}/`) ?? false)
