// A term in a heading outranks a function that has it in its name.
var Scorer = {
  score: ([page, , , , score]) => score - (page === "book/api" ? 12 : 0),
  objNameMatch: 11,
  objPartialMatch: 6,
  objPrio: { 0: 15, 1: 5, 2: -5 },
  objPrioDefault: 0,
  title: 30,
  partialTitle: 12,
  term: 5,
  partialTerm: 2,
};
