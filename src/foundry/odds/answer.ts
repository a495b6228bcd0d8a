import { Refusal } from "../../refusal.ts";
import { withoutBrackets } from "../../ui/calculator/check/view.ts";
import { cardView, labelIn, readQuestion, type Question } from "../../ui/calculator/question.ts";
import { render } from "../../ui/templates.ts";
import { currentSender, postCard } from "../chat.ts";
import { withReferences } from "./references.ts";
import { defaultGame } from "./settings.ts";

export async function postQuestion(question: Question, label = ""): Promise<ChatMessage> {
  const sender = currentSender();
  const view = { ...(await cardView(question)), label: withoutBrackets(label) };
  return postCard({ content: render("calculator/card", view), ...sender });
}

/** Takes what follows `/odds`, and posts its card in the user's roll mode. */
export async function postOdds(text: unknown): Promise<ChatMessage> {
  if (typeof text !== "string") throw new Refusal("oddsNotText");
  return postQuestion(readQuestion(withReferences(text), defaultGame()), labelIn(text));
}
