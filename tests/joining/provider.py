"""A small OpenID Connect provider, on loopback. It signs in whoever `person` describes."""

import json
import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit
from uuid import uuid4

import jwt

CLIENT_ID, SECRET = "obelus", "a secret that is long enough to sign with"


class Provider(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.person, self.token_claims, self.challenges = {}, {}, {}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, address = self.server.url, urlsplit(self.path)
        if address.path == "/.well-known/openid-configuration":
            endpoints = {
                f"{name}_endpoint": f"{url}/{name}" for name in ("authorization", "token", "userinfo")
            }
            self.reply(200, {"issuer": self.server.issuer, "jwks_uri": f"{url}/keys", **endpoints})
        elif address.path == "/authorization":
            asked, code = dict(parse_qsl(address.query)), uuid4().hex
            self.server.challenges[code] = asked["code_challenge"]
            back = f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
            self.reply(302, {}, Location=back)
        else:
            self.reply(200 if self.headers["Authorization"] == "Bearer granted" else 401, self.server.person)

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        challenge = urlsafe_b64encode(sha256(sent["code_verifier"].encode()).digest()).decode().rstrip("=")
        if sent["client_secret"] != SECRET or self.server.challenges.pop(sent["code"], None) != challenge:
            self.reply(400, {"error": "invalid_grant"})
            return
        now = int(time.time())
        claims = {
            "iss": self.server.issuer,
            "aud": CLIENT_ID,
            "iat": now,
            "exp": now + 60,
            **self.server.person,
        }
        token = jwt.encode(claims | self.server.token_claims, SECRET)
        self.reply(200, {"access_token": "granted", "token_type": "Bearer", "id_token": token})

    def reply(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass
