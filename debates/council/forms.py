from django import forms

from accounts.forms import text_field


class CheckInForm(forms.Form):
    spend = text_field("Spend", help_text="Media, production and fees.")
    revenue = text_field("Revenue", help_text="All that the campaign has brought in.")
    conversions = text_field("Conversions", help_text="As the campaign card counts them.")
