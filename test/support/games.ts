import { onlyGame, parseGamesFile } from '../../experiments/formats/game'

/** The one game in a file of this name and text. */
export const parseGameText = (text: string, fileName: string) =>
  onlyGame(
    parseGamesFile(fileName, () => text),
    fileName,
  )
