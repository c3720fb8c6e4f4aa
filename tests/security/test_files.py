"""Values that come from inside an uploaded file."""

from django.template.loader import render_to_string
from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE as LINK
from pptx.oxml.ns import qn

from accounts.branding.slide_templates import drop_slides
from tests.web.visiting import visitor


def test_an_id_in_a_slide_template_is_never_read_as_a_query():
    deck, odd_id = Presentation(), "x' or @r:id!='"
    master, layouts = deck.slide_master, len(deck.slide_layouts)
    slide_id = master.part.relate_to(deck.slides.add_slide(deck.slide_layouts[0]).part, LINK.SLIDE)
    link = master.part.rels._rels[odd_id] = master.part.rels.pop(slide_id)
    vars(link)["rId"] = odd_id
    master.element.append(jump := master.element.makeelement(qn("a:hlinkClick"), {qn("r:id"): odd_id}))

    drop_slides(deck)

    assert (len(deck.slide_layouts), jump.getparent()) == (layouts, None)


def test_a_loaded_turn_links_only_to_the_web(finished, database):
    agency, edition = finished
    page = visitor(agency.owner).get(f"/runs/{edition.run.id}/")
    context = next(each.flatten() for each in page.context if "turn" in each)
    text = context["turn"]["position"]
    notes = [{"text": text, "url": url} for url in ("javascript:alert(1)", "https://example.com/")]
    html = render_to_string("runs/turn.html", context | {"turn": {"seat": "brand", "notes": notes}})
    assert ("javascript:" in html, 'href="https://example.com/"' in html) == (False, True)
