// A long PDF takes seconds to read, so papers have a thread of their own.
import { parsePaper } from '../../experiments/formats/paper'
import type { Upload } from './procedure'
import { replyWith, type ApiResponse } from './reply'

export default ({ name, base64 }: Upload): Promise<ApiResponse> =>
  replyWith(() => parsePaper(name, Buffer.from(base64, 'base64')))
