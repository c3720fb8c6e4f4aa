"""From a model's Markdown to blocks. Markup is taken off before scanning, so no number can hide in it."""

import re
from collections.abc import Callable, Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from exports.document import Block, Heading, Items, Paragraph, Quote, Table
from prose.references import REFERENCE
from prose.segments import Prose
from runs.replies import Unreadable

# A reference may hold a bar or a star, which Markdown would take for a table cell or emphasis.
HIDDEN = {"|": "\ue000", "*": "\ue001", "_": "\ue002"}
HIDE, SHOW = str.maketrans(HIDDEN), str.maketrans({hidden: plain for plain, hidden in HIDDEN.items()})
NO_LIST = "\ue003"
TIMES_SIGN = re.compile(r"(?<=\d)\*(?=\d)")
CELL_BORDER = re.compile(r"(?<!\\)\|")
# "2027. That is when…" opens a sentence. As the mark of a list, its number would be dropped.
NO_LIST_NUMBER = re.compile(r"^([ >*-]{0,20}\d{3,9})(?=[.)](?:\s|$))", re.MULTILINE)
DEEPEST = 16  # levels of quotation, or twice those of lists. Past 20, the parser drops the words
MOST_COLUMNS = 30  # the parser pads each short row, so a wide table can be a hundred times its text
RULE, DASHES = re.compile(r"[-|:>\s]+"), re.compile("-+")  # the row under a table's header
WHOLE_REPLY_FENCED = re.compile(r"\A\s*```[a-z]*\n(.*)\n```\s*\Z", re.DOTALL)

# With `code` off an indented line is a paragraph; with `reference` off, "[Note]: words" is not swallowed.
_parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code", "reference"])


def read_markdown(text: str, scan: Callable[[str], Prose]) -> list[Block]:
    text = WHOLE_REPLY_FENCED.sub(r"\1", "\n".join(text.splitlines()))
    hidden = REFERENCE.sub(lambda reference: reference[0].replace("\\|", "|").translate(HIDE), text)
    hidden = NO_LIST_NUMBER.sub(rf"\1{NO_LIST}", TIMES_SIGN.sub(HIDDEN["*"], hidden))
    lines = hidden.split("\n")
    if any(RULE.fullmatch(line) and len(DASHES.findall(line)) > MOST_COLUMNS for line in lines):
        raise Unreadable(f"A table has at most {MOST_COLUMNS} columns.")
    tokens = _parser.parse(hidden)
    if any(
        inner.level > DEEPEST
        for token in tokens
        for inner in (token, *(token.children or ()))
        if inner.type != "inline"
    ):
        raise Unreadable("Its lists, quotations or emphasis are nested too deeply.")
    root = SyntaxTreeNode(tokens)
    for row in (node for node in root.walk() if node.type == "tr" and node.map):
        # Markdown drops the cells past the header's last, without a word.
        if len(CELL_BORDER.findall(lines[row.map[0]].strip().strip("|"))) >= len(row.children):  # type: ignore[index]
            raise Unreadable("A row of a table has more cells than its header.")
    return list(_Reader(scan).blocks(root))


class _Reader:
    def __init__(self, scan: Callable[[str], Prose]) -> None:
        self.scan = scan

    def blocks(self, parent: SyntaxTreeNode) -> Iterator[Block]:
        for node in parent.children:
            match node.type:
                case "heading":
                    yield Heading(text=self.scan(_words(node)))
                case "paragraph":
                    yield self.paragraph(node)
                case "bullet_list" | "ordered_list":
                    items = [self.paragraph(inner) for inner in _leaves(node)]
                    yield Items(items=items, ordered=node.type == "ordered_list")
                case "blockquote":
                    yield Quote(text=self.scan("\n".join(map(_words, _leaves(node)))))
                case "table":
                    rows = [
                        [self.scan(_words(cell)) for cell in row.children]
                        for row in node.walk()
                        if row.type == "tr"
                    ]
                    yield Table(headers=rows[0], rows=rows[1:])
                case "fence":
                    yield Paragraph(text=self.scan(_words(node)))

    def paragraph(self, node: SyntaxTreeNode) -> Paragraph:
        inline = [part for child in node.children for part in child.children if _words(part)]
        if inline and inline[0].type == "strong":
            lead, rest = _words(inline[0]), "".join(map(_words, inline[1:]))
            if colon := re.match(r"\s?[:.,]", rest):
                lead, rest = lead + colon[0], rest[colon.end() :]
            # Split only between phrases: "**Week** 3" and "**EUR 4** million" must be scanned whole.
            if not rest or (
                rest[0].isspace() and (lead.endswith(tuple(':.,!?”"')) or rest.lstrip()[:1] in "—–-(")
            ):
                return Paragraph(lead=self.scan(lead), text=self.scan(rest))
        return Paragraph(text=self.scan(_words(node)))


def _leaves(node: SyntaxTreeNode) -> Iterator[SyntaxTreeNode]:
    """Every block of text under a node: nesting is flattened, and no word is lost."""
    return (inner for inner in node.walk() if inner.type in ("paragraph", "heading", "fence", "th", "td"))


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if node.children:
        return "".join(map(_words, node.children))
    beside_fence = f"{node.info.strip()}\n" if " " in node.info.strip() else ""  # one word names a language
    return re.sub(r"<br ?/?>", "\n", (beside_fence + node.content).translate(SHOW).replace(NO_LIST, ""))
