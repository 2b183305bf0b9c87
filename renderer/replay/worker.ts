import '../app/no-eval'
import { messageOf } from '../../engine/errors'
import { TASKS, type TaskName, type TaskReply } from './tasks'

async function answer(name: TaskName, inputs: unknown[]): Promise<TaskReply> {
  try {
    return { result: await (TASKS[name] as (...inputs: unknown[]) => unknown)(...inputs) }
  } catch (error) {
    return { failure: messageOf(error) }
  }
}

self.onmessage = async ({ data }: MessageEvent<[TaskName, unknown[]]>) =>
  self.postMessage(await answer(...data))
