import { onProgress } from "../../dice/progress.ts";
import { Refusal } from "../../refusal.ts";
import { jobOf, type Reply, type Task } from "./jobs.ts";

const SMALLEST_PROGRESS = 0.02;

function reply(message: Reply): void {
  postMessage(message);
}

addEventListener("message", ({ data }: MessageEvent<Task>) => {
  let told = 0;
  onProgress((done) => {
    if (done >= told + SMALLEST_PROGRESS) reply({ progress: (told = done) });
  });
  try {
    reply({ output: jobOf(data).run(data.input) });
  } catch (error) {
    reply(
      error instanceof Refusal ? { refusal: { code: error.code, data: error.data } } : { error },
    );
  }
});
