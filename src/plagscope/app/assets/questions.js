// What the files alone cannot tell: who is who, and which file is a new version of which.

const QUESTION_KINDS = {
  version: {
    title: "Is this a new version?",
    why: "A file came with the name of one that was here. If two students used one name, say so, and both are checked.",
    text: ({ name, assumed }) => [
      el("strong", nameOf(name)),
      el(
        "span.quiet",
        assumed
          ? " has taken the earlier file’s place for now"
          : " stands beside the earlier file for now",
      ),
    ],
    answers: ["A new version", "Another student’s"],
  },
  student: {
    title: "Is this the same student?",
    why: "These names were in an earlier assignment too. Until you say, a student’s own earlier work is shown as someone else’s.",
    text: ({ name, earlier_name, earlier_assignment }) => [
      el("strong", nameOf(name)),
      el("span.quiet", " and ", nameOf(earlier_name), " in ", nameOf(earlier_assignment)),
    ],
    answers: ["The same", "Someone else"],
  },
};

function answerButtons(questions, labels, suffix = "") {
  const answering = (same) =>
    trying(async () => {
      for (const { id } of questions) await api("PUT", `/questions/${id}`, { same });
      await refresh();
    });
  return el(
    "span.actions",
    labels.map((label, i) => button("plain", label + suffix, answering(i === 0))),
  );
}

function questionCards(questions) {
  return [...Map.groupBy(questions, ({ kind }) => kind)].map(([kind, own]) => {
    const { title, why, text, answers } = QUESTION_KINDS[kind];
    const line = (question) => [el("span", text(question)), answerButtons([question], answers)];
    return el(
      "section.card.asking",
      el(
        "header.lead",
        el("h2", title),
        own.length > 1 && answerButtons(own, answers, `, all ${own.length}`),
      ),
      el("p.quiet", why),
      el("div.scrolling", list("ul.lines", own.map(line))),
    );
  });
}
