"""Django's admin, for the operator: people and agencies, and nothing that an agency has made."""

from functools import wraps
from typing import Any, cast

from allauth.account.authentication import get_authentication_records
from allauth.mfa.utils import is_mfa_enabled
from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from accounts.agencies import LOCAL_AGENCY_ID
from accounts.joining.addresses import prove_address
from accounts.joining.operating import PASSWORD_DROPPED, allow_operator_keys, clear_credentials
from accounts.models import Member, Organisation, Role, User
from accounts.security.log import log_event
from accounts.security.sessions import end_sessions
from accounts.tenancy import across_agencies
from accounts.views.sessions import sign_out


class OperatorSite(admin.AdminSite):
    site_header = site_title = "Obelus operator"
    index_title = "People and agencies"
    enable_nav_sidebar = False

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        guarded = super().admin_view(view, cacheable)

        @wraps(guarded)
        def enter(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if detour := _detour(request):
                return detour
            with across_agencies():  # so that no other table can be read, whatever is registered here
                response: HttpResponse = guarded(request, *args, **kwargs)
                return response.render() if isinstance(response, TemplateResponse) else response

        return enter

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:index")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return sign_out(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")


def _detour(request: HttpRequest) -> HttpResponse | None:
    if not isinstance(request.user, User):
        return redirect_to_login(request.get_full_path())
    if not request.user.is_operator:
        raise Http404
    if not is_mfa_enabled(request.user):
        messages.info(request, "The operator's pages need two-factor sign-in. Turn it on first.")
        return redirect("mfa_activate_totp")
    if not any(step["method"] == "mfa" for step in get_authentication_records(request, request.user)):
        return redirect_to_login(request.get_full_path(), reverse("mfa_reauthenticate"))
    return None


site = OperatorSite()


class Existing(admin.ModelAdmin[Any]):
    """Commands and invitations add rows, and the audit history refers to them for good."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(User, site=site)
class People(Existing):
    list_display = ("email", "is_active", "is_operator", "last_login")
    list_filter = ("is_active", "is_operator")
    search_fields = ordering = ("email",)
    readonly_fields = ("email", "last_login", "agencies", "two_factor")
    fields = (*readonly_fields, "is_active", "is_operator")
    actions = ("sign_out", "clear")

    def agencies(self, user: User) -> str:
        members = Member.objects.filter(user=user).select_related("organisation")
        return ", ".join(f"{member.organisation} ({member.role})" for member in members)

    @admin.display(boolean=True, description="Two-factor")
    def two_factor(self, user: User) -> bool:
        return bool(is_mfa_enabled(user))

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)
        now = {name: str(getattr(obj, name)) for name in form.changed_data}
        log_event("account.changed", request, user_id=obj.pk, operator_id=request.user.pk, **now)
        if not obj.is_active:  # or they would come back if the account were switched on again
            end_sessions(obj)
        if obj.is_operator and prove_address(obj):
            self.message_user(request, PASSWORD_DROPPED.format(email=obj.email), messages.WARNING)

    @admin.action(description="Sign them out everywhere")
    def sign_out(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            end_sessions(user, but=request.session.session_key)
            self.log_change(request, user, "Signed out everywhere.")
        self.message_user(request, "They are signed out.")

    @admin.action(description="Clear their password and two-factor, and sign them out")
    def clear(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            clear_credentials(user, cast(User, request.user))
            self.log_change(request, user, "Cleared the password and two-factor.")
        self.message_user(request, "Cleared. They can reset their password, or use an `obelus login` link.")


@admin.register(Organisation, site=site)
class Agencies(Existing):
    list_display = ("name", "owner", "people", "spends_operator_keys", "created_at")
    search_fields = ordering = ("name",)
    readonly_fields = ("name", "id", "owner", "people", "created_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Organisation]:
        members = Member.objects.filter(organisation=OuterRef("pk"))
        return Organisation.objects.order_by("name").annotate(
            first_owner=Subquery(members.filter(role=Role.OWNER).order_by("pk").values("user__email")[:1]),
            headcount=Subquery(members.values("organisation").annotate(n=Count("pk")).values("n")),
        )

    def has_change_permission(self, request: HttpRequest, obj: Organisation | None = None) -> bool:
        return obj is None or obj.id != LOCAL_AGENCY_ID

    def get_fields(self, request: HttpRequest, obj: Organisation | None = None) -> Any:
        keys = "may_use_operator_keys" if self.has_change_permission(request, obj) else "spends_operator_keys"
        return (*self.readonly_fields, keys)

    @admin.display(boolean=True, description="May use operator keys", ordering="may_use_operator_keys")
    def spends_operator_keys(self, agency: Organisation) -> bool:
        return agency.may_use_operator_keys or agency.id == LOCAL_AGENCY_ID

    def owner(self, agency: Any) -> str:
        return str(agency.first_owner)

    def people(self, agency: Any) -> int:
        return agency.headcount or 0

    def save_model(self, request: HttpRequest, obj: Organisation, form: Any, change: bool) -> None:
        operator = cast(User, request.user)
        allow_operator_keys(obj.id, obj.may_use_operator_keys, user_id=operator.id, door="operator")
