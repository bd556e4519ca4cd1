const STOP_WORD =
  /^(?:(?:ok|okay|please|pawl)[ ,]+)*(?:stop|halt|opre[sșş]te(?:-te)?|стоп|остановись|хватит)(?:[ ,]+(?:it|now|here|please|working|pawl|the (?:loop|run)))*[ .!]*$/i;

/** Whether a message is a plain request to stop. "stop using mocks" is steering. */
export function isStopWord(message: string): boolean {
  return STOP_WORD.test(message.trim());
}
