// Makes a turn that is still arriving fit to read. The server reads it properly once it is whole.

const UNFINISHED = /\{+[^{}]*$|(?:^|\n)[*#]{0,3} ?[A-Z]{1,10}\**$/; // a reference or a label, half arrived
const REFERENCE = /\{\{?[^{}|\n]*(?:\|([^{}\n]*))?\}\}?/g;
// Only code may set a mark, and a control character can reorder what is shown.
const FORGED = /\s?[†‡§¶]\s?[ADSF]\d+|[†‡¶]|\*\*|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const LABEL = /(?:^|\s)[#> ]*(POSITION|ARGUMENT|CHALLENGE)(?: \([^()\n]*\))?:|^[A-Z_]{4,12}:/gm;

export function readDraft(raw) {
  const text = raw.replace(UNFINISHED, "").replace(REFERENCE, "$1").replace(FORGED, "").replace(FORGED, "");
  const labels = [...text.matchAll(LABEL)];
  const parts = { POSITION: "", ARGUMENT: labels.length ? "" : text, CHALLENGE: "" };
  labels.forEach((label, index) => {
    if (label[1])
      parts[label[1]] = text.slice(label.index + label[0].length, labels[index + 1]?.index).trim();
  });
  return { position: parts.POSITION, reasoning: parts.ARGUMENT, challenge: parts.CHALLENGE };
}
