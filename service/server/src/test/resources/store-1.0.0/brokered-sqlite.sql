BEGIN TRANSACTION;
CREATE TABLE entries (
    kind       TEXT NOT NULL,
    id         TEXT NOT NULL,
    value      TEXT NOT NULL,
    expires_at INTEGER, -- epoch milliseconds
    PRIMARY KEY (kind, id)
) STRICT;
INSERT INTO "entries" VALUES('secret','jwt','"_5UMFNnkVTHRsWQOA3ROhbrEISS5FLJ83vXWbmKrG6M"',NULL);
INSERT INTO "entries" VALUES('sign-in-step','4d89f7c00230f176023ef4c03422ddc33b024e1e4bee289795855538c3eabba0','"D9zvPWLK-R4LAFAQ2HcEKxT7yywScryezHg4-tOA6H4"',1798612990044);
INSERT INTO "entries" VALUES('sign-in-step','2c8c425ed9ab84997b11e0a7a4ebbd242f1a2e37922dabeb235e436a50ca9513','"nhmPKpsPTahbMH8rejaYkfxwrvBJ2o-BxWs-FOaIRaU"',1798612990154);
INSERT INTO "entries" VALUES('code','e510d9ac0fbf69f1c68512094ad9233d8e6814c968dbdb11856f7b7afa877b15','{"grantId":"tOFL86zfoQexCyn3zUePLc305-BV_ybO53D0IoyCdA8","terms":{"clientId":"RbB6R0G53RR04dG6aselkGmIdr_8LVtkdCrMqH38pfM","refreshes":true,"redirectUri":"https://app.example/callback","challenge":"CrlVwe1WSHWuTQYh3iczmx3aS-faRx6C92k9_hNxl4A"},"redemptions":1}',1798612390201);
INSERT INTO "entries" VALUES('client','RbB6R0G53RR04dG6aselkGmIdr_8LVtkdCrMqH38pfM','{"id":"RbB6R0G53RR04dG6aselkGmIdr_8LVtkdCrMqH38pfM","name":"An unnamed application","redirectUris":["https://app.example/callback"],"grantTypes":["authorization_code","refresh_token"],"secretHash":null}',1830148090207);
INSERT INTO "entries" VALUES('grant','tOFL86zfoQexCyn3zUePLc305-BV_ybO53D0IoyCdA8','{"id":"tOFL86zfoQexCyn3zUePLc305-BV_ybO53D0IoyCdA8","clientId":"RbB6R0G53RR04dG6aselkGmIdr_8LVtkdCrMqH38pfM","refreshes":true,"caller":{"catalogue":"ignitionrag","organizationId":"acme","userId":"ann","scopeType":"ORGANIZATION","scopes":["read","write"]},"signedInAt":1798612090151,"sealedKey":null,"sealedProviderToken":"eyJlbmMiOiJBMjU2R0NNIiwiYWxnIjoiZGlyIn0..0gtZsF8pEk1eP4vr.qGl2LjIO8dssHuFEvaTdMq64R9Ia30EOqyT8GHg.TZIikn1rIfFyppUStbN1FQ"}',1801204090213);
INSERT INTO "entries" VALUES('refresh-token','0209037a19f44a9d913bf33011a51a44dca7842a522e34bbe52cd050e5ce9341','{"grantId":"tOFL86zfoQexCyn3zUePLc305-BV_ybO53D0IoyCdA8","firstUsedAt":null}',1801204090221);
CREATE TABLE "flyway_schema_history" (
    "installed_rank" INT NOT NULL PRIMARY KEY,
    "version" VARCHAR(50),
    "description" VARCHAR(200) NOT NULL,
    "type" VARCHAR(20) NOT NULL,
    "script" VARCHAR(1000) NOT NULL,
    "checksum" INT,
    "installed_by" VARCHAR(100) NOT NULL,
    "installed_on" TEXT NOT NULL DEFAULT (strftime('%Y-%m-%d %H:%M:%f','now')),
    "execution_time" INT NOT NULL,
    "success" BOOLEAN NOT NULL
);
INSERT INTO "flyway_schema_history" VALUES(1,'1','entries','SQL','V1__entries.sql',1663980661,'','2026-12-30 06:28:09.576',2,1);
CREATE INDEX "flyway_schema_history_s_idx" ON "flyway_schema_history" ("success");
CREATE INDEX entries_by_expiry ON entries (expires_at) WHERE expires_at IS NOT NULL;
COMMIT;
