"""The verdict in which every marketing panel ends: its ruling, KPIs, risks, dissent and next steps."""
