from django.urls import path

from portal.api import links, publications
from portal.views import briefs, documents, home, shared, staff

DOCUMENT = "portal/documents/<uuid:publication_id>/"
RUN = "runs/<uuid:run_id>/"

urlpatterns = [
    path("portal/", home.home, name="portal"),
    path("portal/messages/", home.inbox, name="portal-inbox"),
    path("portal/messages/<int:message_id>/read/", home.follow, name="portal-follow"),
    path("portal/briefs/new/", briefs.send, name="portal-send"),
    path("portal/briefs/<uuid:brief_id>/", briefs.brief, name="portal-brief"),
    path("portal/questions/<int:question_id>/", briefs.answer, name="portal-answer"),
    path(DOCUMENT, documents.document, name="portal-document"),
    path(DOCUMENT + "export/<slug:file_type>/", documents.download, name="portal-download"),
    path(DOCUMENT + "comments/", documents.comment, name="portal-comment"),
    path(DOCUMENT + "decision/", documents.decide, name="portal-decide"),
    path(DOCUMENT + "assumptions/<slug:ref>/", documents.assumption, name="portal-assumption"),
    path("shared/<slug:token>/", shared.document, name="shared"),
    path(RUN + "client/", staff.client_tab, name="run-client"),
    path(RUN + "client/preview/", staff.preview, name="preview"),
    path(RUN + "client/publish/", staff.publish, name="publish"),
    path(RUN + "client/withdraw/", staff.withdraw, name="withdraw"),
    path(RUN + "client/links/", staff.share, name="share"),
    path(RUN + "client/links/<uuid:link_id>/revoke/", staff.revoke, name="revoke-link"),
    path(RUN + "client/comments/", staff.reply, name="reply"),
    path(RUN + "client/confirmations/<int:confirmation_id>/adoption/", staff.adopt, name="adopt"),
    path(RUN + "client/question/", staff.pass_on, name="pass-on-question"),
]
api_patterns = [
    path("publications/", publications.Publications.as_view()),
    path(RUN + "publication/", publications.RunPublication.as_view()),
    path(RUN + "publication/preview/", publications.Preview.as_view()),
    path(RUN + "share-links/", links.Links.as_view()),
    path(RUN + "share-links/<uuid:link_id>/", links.OneLink.as_view()),
    path(RUN + "comments/", publications.Comments.as_view()),
    path(RUN + "confirmations/", publications.Confirmations.as_view()),
    path(RUN + "confirmations/<int:confirmation_id>/adoption/", publications.Adoption.as_view()),
    path(RUN + "client-questions/", publications.Questions.as_view()),
]
