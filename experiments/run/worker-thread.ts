import { playBatch, type Batch } from './batch'
import { packResults, type PackedResults } from './packed-results'

export default async (batch: Batch): Promise<PackedResults> => packResults(await playBatch(batch))
