-- Run once by psql, as a superuser, with the two passwords in its environment.
\getenv admin_password ADMIN_PASSWORD
\getenv app_password APP_PASSWORD
CREATE ROLE obelus_admin LOGIN BYPASSRLS PASSWORD :'admin_password';
CREATE ROLE obelus_app LOGIN PASSWORD :'app_password';
CREATE DATABASE obelus OWNER obelus_admin;
REVOKE ALL ON DATABASE obelus FROM PUBLIC;
GRANT CONNECT ON DATABASE obelus TO obelus_app;
