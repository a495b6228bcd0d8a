import { answerCard, answerInLine, readQuestion } from "../../ui/calculator/question.ts";
import type { Question } from "../../ui/calculator/question.ts";
import { postCard } from "../chat.ts";
import { defaultGame } from "./default-game.ts";

export async function postQuestion(question: Question): Promise<ChatMessage> {
  return postCard({ content: await answerCard(question) });
}

export async function postTyped(text: string): Promise<ChatMessage> {
  return postQuestion(readQuestion(text, defaultGame()));
}

export async function typedInLine(text: string, label?: string): Promise<string> {
  return answerInLine(readQuestion(text, defaultGame()), label);
}
