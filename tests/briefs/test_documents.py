"""What is read from each kind of document. The parsers are called in this process, to be quick."""

import pytest

from briefs.uploads.parsing.kinds import parse
from briefs.uploads.parsing.marks import raised
from tests.briefs.documents import docx, paragraph, pdf, pptx, run, scan, shape


def lines(content):
    return [line for page in parse(content).pages for line in page.splitlines() if line]


def test_tracked_changes_are_accepted():
    body = (
        f"<p>{run('Budget: ')}<del>{run('£90,000')}</del><ins>{run('£120,000')}</ins></p>"
        f"<p><moveFrom>{run('Moved')}</moveFrom>{run('Secret', '<vanish/>')}</p>"
        f"{paragraph('One ', '<rPr><del/></rPr>')}<p><moveTo>{run('line')}</moveTo></p>"
        f"<tbl><tr><trPr><del/></trPr><tc>{paragraph('Radio')}</tc></tr></tbl>"
    )
    assert lines(docx(body)) == ["Budget: £120,000", "One line"]


def test_a_table_keeps_its_rows_and_repeats_a_merged_label_but_never_a_figure():
    def row(merge, *texts):
        merges = (merge, "", merge)
        cells = (f"<tc><tcPr>{m}</tcPr>{paragraph(text)}</tc>" for m, text in zip(merges, texts, strict=True))
        return f"<tr>{''.join(cells)}</tr>"

    rows = row('<vMerge w:val="restart"/>', "Social", "Meta", "£40,000") + row("<vMerge/>", "", "TikTok", "")
    assert lines(docx(f"<tbl>{rows}</tbl>")) == ["Social | Meta | £40,000", "Social | TikTok |"]


def test_headers_boxes_fields_and_notes_are_read_once_and_in_order():
    box = f"<txbxContent>{paragraph('In a box')}</txbxContent>"
    body = (
        f'<p>{run("Reach 83,190")}<r><footnoteReference w:id="7"/></r>'
        f"<r><AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent></r></p>"
        f"<sdt><sdtContent>{paragraph('Porto')}</sdtContent></sdt>"
        f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{paragraph('Click here')}</sdtContent></sdt>"
        f"<p><r><fldChar><ffData><checkBox><checked/></checkBox></ffData></fldChar></r>{run(' TV')}</p>"
        '<sectPr><headerReference r:id="header"/></sectPr>'
    )
    note = f'<footnote w:id="7">{paragraph("An estimate")}</footnote>'
    assert lines(docx(body, header=paragraph("Draft"), footnotes=note)) == [
        *("[Header] Draft", "Reach 83,190 [1]", "In a box", "Porto", "☒ TV", "[1] An estimate")
    ]


def test_list_items_get_the_numbers_that_word_draws():
    levels = (
        '<lvl w:ilvl="0"><start w:val="3"/><numFmt w:val="upperRoman"/><lvlText w:val="%1."/></lvl>'
        '<lvl w:ilvl="1"><numFmt w:val="lowerLetter"/><lvlText w:val="%1.%2)"/></lvl>'
    )
    numbering = f'<abstractNum w:abstractNumId="0">{levels}</abstractNum>'
    numbering += '<num w:numId="1"><abstractNumId w:val="0"/></num>'
    items = (paragraph("x", f'<numPr><ilvl w:val="{depth}"/><numId w:val="1"/></numPr>') for depth in "01101")
    assert lines(docx("".join(items), numbering=numbering)) == [
        *("III. x", "  III.a) x", "  III.b) x", "IV. x", "  IV.a) x")
    ]


@pytest.mark.parametrize(
    ("before", "mark", "written"),
    [
        ("£5,000", "2", " [2]"),
        ("£5m", "2", " [2]"),
        ("90 m", "2", "²"),
        ("1", "st", "st"),
        ("£5", "b", " [b]"),
        ("", "3", "[3] "),
    ],
)
def test_raised_text_never_joins_a_figure(before, mark, written):
    assert raised(mark, before) == written


def test_a_mark_that_was_only_typed_raised_is_kept_apart_too():
    superscript = '<vertAlign w:val="superscript"/>'
    assert lines(docx(f"<p>{run('£5,000')}{run('1', superscript)}</p>")) == ["£5,000 [1]"]
    body = f'<sp><txBody><p>{run("£5,000")}<r><rPr baseline="30000"/><t>1</t></r></p></txBody></sp>'
    assert lines(pptx(body))[1:] == ["£5,000 [1]"]


def test_a_slide_is_read_by_position_through_groups_and_then_its_notes():
    group = f'<grpSp><grpSpPr><xfrm><off x="0" y="1828800"/></xfrm></grpSpPr>{shape("Grouped")}</grpSp>'
    slide = shape("Last", top=4) + group + shape("Right", left=5, top=1) + shape("Left", top=1)
    assert lines(pptx(slide, notesSlide=shape("Say this"))) == [
        *("[Slide 1]", "Left", "Right", "Grouped", "Last", "[Speaker notes] Say this")
    ]


def test_a_chart_gives_its_values_as_shown_and_a_diagram_its_outline():
    chart = (
        '<ser><tx><v>Share</v></tx><cat><pt idx="0"><v>Porto</v></pt><pt idx="1"><v>Braga</v></pt></cat>'
        '<val><formatCode>0%</formatCode><pt idx="1"><v>0.35000000000000003</v></pt></val></ser>'
    )
    points = "".join(f'<pt modelId="{name}"><t>{paragraph(name)}</t></pt>' for name in ("Below", "Above"))
    diagram = f'<pt modelId="0" type="doc"/>{points}'
    diagram += '<cxn srcId="0" destId="Above"/><cxn srcId="Above" destId="Below"/>'
    frames = '<graphicFrame><chart r:id="chart"/></graphicFrame>'
    frames += '<graphicFrame><relIds r:dm="diagram"/></graphicFrame>'
    assert lines(pptx(frames, chart=chart, diagram=diagram))[1:] == [
        *("[Chart]", "Share | Braga: 35%", "[Diagram]", "- Above", "  - Below")
    ]


def test_a_large_picture_is_named_as_unread():
    picture = '<pic><spPr><xfrm><ext cx="9000000" cy="6000000"/></xfrm></spPr></pic>'
    assert "pictures on slide 2" in parse(pptx(shape("Words"), picture)).warnings[0]


def columns(*texts):
    def draw(canvas):
        for column, rows in enumerate(texts):
            for row, text in enumerate(rows):
                canvas.drawString(40 + 260 * column, 700 - 14 * row, text)

    return draw


def test_a_pdf_table_is_read_across_and_prose_downwards():
    table = columns(["Radio 4", "Print 2"], ["500", "750"])
    prose = (
        ["we sell bikes to people who", "live and work in the city"],
        ["and we hope to sell more", "of them in the coming year"],
    )
    assert lines(pdf(table, columns(*prose))) == ["Radio 4 | 500", "Print 2 | 750", *prose[0], *prose[1]]


@pytest.mark.parametrize("degrees", [0, 90])
def test_a_pdf_footnote_mark_stays_apart_from_its_figure(degrees):
    def draw(canvas):
        canvas.translate(300, 300)
        canvas.rotate(degrees)
        canvas.drawString(0, 0, "Reach 83,190")
        canvas.setFontSize(7)
        canvas.drawString(canvas.stringWidth("Reach 83,190", "Helvetica", 12), 4, "2")

    assert lines(pdf(draw)) == ["Reach 83,190 [2]"]


def test_a_pdf_form_gives_each_answer_beside_its_label():
    def draw(canvas):
        for row, label in enumerate(("Budget", "Television", "Radio", "Market")):
            canvas.drawString(40, 700 - 30 * row, label)
        canvas.acroForm.textfield(name="a", value="EUR 350,000", x=200, y=694, height=20)
        canvas.acroForm.checkbox(name="b", checked=True, x=200, y=664)
        canvas.acroForm.checkbox(name="c", checked=False, x=200, y=634)
        canvas.acroForm.choice(name="d", value="Porto", options=["Braga", "Porto"], x=200, y=604, height=20)

    assert lines(pdf(draw)) == ["Budget | EUR 350,000", "Television | ☒", "Radio | ☐", "Market | Porto"]


def test_a_scan_is_noticed_under_a_stamp_and_a_blank_page_is_no_scan():
    def stamped(canvas):
        scan(canvas)
        canvas.drawString(40, 20, "Scanned with a phone")

    assert parse(pdf("Words", scan, "", stamped)).scans == [2, 4]


def test_a_picture_under_much_text_is_named_unless_ocr_has_read_it():
    def page(mode):
        def draw(canvas):
            scan(canvas)
            canvas.drawString(10, 700, "word " * 40, mode=mode)

        return draw

    parsed = parse(pdf(page(0), page(3)))
    assert (parsed.scans, len(parsed.warnings)) == ([], 1)
    assert "pictures on page 1," in parsed.warnings[0]


def test_borders_part_tight_cells_and_keep_a_wrapped_one_in_its_row():
    def draw(canvas):
        canvas.grid([36, 120, 140, 200], [714, 682, 666])
        cells = [(40, 700, "Paid social"), (40, 686, "and search"), (130, 693, "4"), (143, 693, "500")]
        for cell in [*cells, (40, 670, "Radio"), (143, 670, "750")]:
            canvas.drawString(*cell)

    assert lines(pdf(draw)) == ["Paid social and search | 4 | 500", "Radio |  | 750"]


@pytest.mark.parametrize(
    ("font", "code", "written"),
    [("Wingdings", "F0E0", "→"), ("Symbol", "F0A3", "≤"), ("Symbol", "2D", "-"), ("Webdings", "F0FE", "◆")],
)
def test_a_symbol_is_kept_and_never_lets_two_figures_join(font, code, written):
    symbol = f'<r><sym w:font="{font}" w:char="{code}"/></r>'
    assert lines(docx(f"<p>{run('2')}{symbol}{run('3')}</p>")) == [f"2{written}3"]
    symbol = run(chr(int(code, 16) | 0xF000), f'<sym typeface="{font}"/>')
    assert lines(pptx(f"<sp><txBody><p>{run('2')}{symbol}{run('3')}</p></txBody></sp>"))[1] == f"2{written}3"


@pytest.mark.parametrize(
    ("unread", "warning"),
    [
        (shape("Budget") + "<graphicFrame><oleObj/></graphicFrame>", "embedded on slide 1"),
        (shape("Budget") + "<pic><nvPicPr><nvPr><ph/></nvPr></nvPicPr><spPr/></pic>", "pictures on slide 1"),
        ("<sp><spPr><blipFill><blip/></blipFill></spPr></sp>", "pictures on slide 1"),
    ],
)
def test_what_a_slide_shows_and_is_not_read_is_named(unread, warning):
    assert warning in " ".join(parse(pptx(unread)).warnings)
