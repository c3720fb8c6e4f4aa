"""What a backup says about itself, so that it can be refused before anything is touched."""

from pydantic import Base64Bytes, BaseModel

MANIFEST, DUMP = "manifest.json", "database.sql"
PROOF_PLACE = "backup"


class Manifest(BaseModel):
    made_at: str
    postgres_major: int
    migrations: list[str]
    sealed_secrets: int  # vendor keys, webhooks' secrets and second factors
    sealed_proof: Base64Bytes  # opens only under the secret key that they do
    generated_secret: str  # empty when the operator keeps it, in OBELUS_SECRET_KEY
