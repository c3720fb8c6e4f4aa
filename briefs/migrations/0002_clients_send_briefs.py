from django.db import migrations, models

import accounts.constraints


class Migration(migrations.Migration):
    dependencies = [("briefs", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="brief", name="from_client", field=models.BooleanField(db_default=False)
        ),
        migrations.RemoveConstraint(model_name="briefversion", name="briefs_briefversion_tenant"),
        migrations.AddConstraint(
            model_name="briefversion",
            constraint=accounts.constraints.TenantPolicy(
                client_column="(SELECT client_id FROM briefs_brief WHERE briefs_brief.id = brief_id)",
                name="briefs_briefversion_tenant",
            ),
        ),
    ]
