// The side panel's account of the ranking, and its ways out of a rut.

import { ask } from "./api.js";
import { $, count, element, plural } from "./dom.js";

// Leads take the server a moment, so they are asked for only when the reader pauses.
const PAUSE_MS = 600;
const WORDS_AGAINST = 8;
const WORDS_OUTSIDE_OFFENCE = 5;
// Above this share, one kind of evidence is said to lead.
const MOSTLY = 0.6;

let learnedWords = [];
// The ranking whose leads are shown or on their way.
let ranking = null;
let timer;

const asPhrase = (words) => (words.includes(" ") ? `"${words}"` : words);

function searchFor(query) {
  $("query").value = query;
  $("search").requestSubmit();
}

const wordButton = (words, title, ...more) =>
  element("button", { title, onclick: () => searchFor(asPhrase(words)) }, words, ...more);

function listWords(list, heading, words) {
  const buttons = words.map((each) => wordButton(each, "Search for this"));
  list.replaceChildren(element("span", { className: "quiet" }, heading), ...buttons);
  list.hidden = words.length === 0;
}

function describeTrust({ marks, trust_in_passages: trust }) {
  if (marks === 0) return "The ranking goes by whole documents, until you mark a passage.";
  if (trust >= MOSTLY) return "The ranking goes mostly by passages.";
  if (1 - trust >= MOSTLY) return "The ranking goes mostly by whole documents.";
  return "The ranking goes by passages and whole documents alike.";
}

function drawLeads({ words, offence }) {
  const buttons = words.map(({ word, documents, like }) => {
    const reason = like ? `Like “${like}”` : "In the likeliest passages";
    return wordButton(word, `${reason}, and in ${plural(documents, "document")}`, " ", element("small", {}, count(documents)));
  });
  $("untried").replaceChildren(...buttons);
  $("untried-panel").hidden = words.length === 0;
  $("rut").hidden = !offence;
  if (!offence) return;
  $("rut-text").textContent =
    `${count(offence.finds)} of your ${count(offence.of)} finds are trials for ${offence.in_words}.`;
  $("outside").onclick = () => {
    const anyWord = learnedWords.slice(0, WORDS_OUTSIDE_OFFENCE).map(asPhrase).join(" OR ");
    searchFor(`${anyWord} -offence:${offence.name}`.trim());
  };
}

async function fetchLeads() {
  const wanted = ranking;
  // If the server has gone, the reader's next action says so.
  const leads = await ask("leads").catch(() => null);
  if (wanted !== ranking) return;
  if (leads) drawLeads(leads);
  else ranking = null;
}

/** Shows what has been learned, unless a random draw is being read: the reader then judges unprompted. */
export function drawLearned(progress, isReadingADraw) {
  learnedWords = progress.words_for;
  listWords($("words-for"), "For", progress.words_for);
  listWords($("words-against"), "Against", progress.words_against.slice(0, WORDS_AGAINST));
  $("trust").textContent = describeTrust(progress);
  $("learned").hidden = progress.trust_in_passages === null || isReadingADraw;

  if ($("learned").hidden || progress.learning) {
    clearTimeout(timer);
    ranking = null;
  } else if (progress.ranking !== ranking) {
    clearTimeout(timer);
    ranking = progress.ranking;
    timer = setTimeout(fetchLeads, PAUSE_MS);
  }
}
