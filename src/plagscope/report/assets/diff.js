// Which words differ between two passages.

// Scripts without spaces are compared character by character.
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const WORD = new RegExp(
  `[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}\\p{Cf}]){1,200}`,
  "gu",
);
// The table of a longest common subsequence is quadratic, so it only ever covers a window.
const DIFF_WINDOW = 1200;

function wordsOf(text) {
  return Array.from(text.matchAll(WORD), (found) => ({
    start: found.index,
    end: found.index + found[0].length,
    key: found[0]
      .replace(/\p{Cf}/gu, "")
      .normalize("NFKC")
      .toLowerCase(),
    shared: false,
  }));
}

// Marks the shared words in the first half of a window; returns how far each side advanced.
function pairWindow(left, right) {
  const numbers = new Map(left.map((word, i) => [word.key, i]));
  const a = Int32Array.from(left, (word) => numbers.get(word.key));
  const b = Int32Array.from(right, (word) => numbers.get(word.key) ?? -1);
  const width = b.length + 1;
  const common = new Uint16Array((a.length + 1) * width);
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      const cell = i * width + j;
      common[cell] =
        a[i] === b[j]
          ? common[cell + width + 1] + 1
          : Math.max(common[cell + width], common[cell + 1]);
    }
  }
  const limit = (side) => (side.length < DIFF_WINDOW ? side.length : DIFF_WINDOW / 2);
  let i = 0;
  let j = 0;
  while (i < limit(a) && j < limit(b)) {
    const skipLeft = common[(i + 1) * width + j];
    const skipRight = common[i * width + j + 1];
    if (a[i] === b[j]) left[i++].shared = right[j++].shared = true;
    else if (skipLeft > skipRight || (skipLeft === skipRight && i * b.length <= j * a.length)) i++;
    else j++;
  }
  return [i, j];
}

// A phrase that was only moved does not differ, though no common subsequence holds it.
function pairMovedPhrases(words, others) {
  const phrases = (side) =>
    side.slice(2).map((word, i) => `${side[i].key} ${side[i + 1].key} ${word.key}`);
  const known = new Set(phrases(others));
  phrases(words).forEach((phrase, i) => {
    if (known.has(phrase)) for (const word of words.slice(i, i + 3)) word.shared = true;
  });
}

// For each text, the [start, end] of every run of words that the other lacks.
function differingRuns(leftText, rightText) {
  const left = wordsOf(leftText);
  const right = wordsOf(rightText);
  for (let i = 0, j = 0; i < left.length && j < right.length;) {
    if (left[i].key === right[j].key) {
      left[i++].shared = right[j++].shared = true;
    } else {
      const advanced = pairWindow(left.slice(i, i + DIFF_WINDOW), right.slice(j, j + DIFF_WINDOW));
      i += advanced[0];
      j += advanced[1];
    }
  }
  pairMovedPhrases(left, right);
  pairMovedPhrases(right, left);
  return [left, right].map((words) => {
    const runs = [];
    words.forEach((word, i) => {
      if (word.shared) return;
      if (i > 0 && !words[i - 1].shared) runs.at(-1)[1] = word.end;
      else runs.push([word.start, word.end]);
    });
    return runs;
  });
}
