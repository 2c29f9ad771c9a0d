PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE IF NOT EXISTS "flyway_schema_history" (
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
INSERT INTO flyway_schema_history VALUES(1,'1','entries','SQL','V1__entries.sql',1663980661,'','2026-12-29 15:42:51.101',3,1);
CREATE TABLE entries (
    kind       TEXT NOT NULL,
    id         TEXT NOT NULL,
    value      TEXT NOT NULL,
    expires_at INTEGER, -- epoch milliseconds
    PRIMARY KEY (kind, id)
) STRICT;
INSERT INTO entries VALUES('key','913b4d531c37ce6338514fbd94cd1a49918e6d391b71b8f67205dd69a2b516bf','{"id":"key_913b4d531c37","catalogue":"miadi","userId":"ann","scopes":["read","write"],"createdAt":"2026-12-29T15:42:50.644318558Z"}',NULL);
INSERT INTO entries VALUES('unused-client','DpYAbomr5jQdJbr0UCDLsiwYRNG-sFh_ro5QL_f5J6s','{"id":"DpYAbomr5jQdJbr0UCDLsiwYRNG-sFh_ro5QL_f5J6s","name":"An unnamed application","redirectUris":["https://app.example/callback"],"grantTypes":["authorization_code","refresh_token"],"secretHash":null}',1798645376075);
INSERT INTO entries VALUES('secret','jwt','"LVxVxgtaw2_OYJVlC_MO98o73bloCINiC9mnjduzPD4"',NULL);
INSERT INTO entries VALUES('sign-in-step','6e65f7d76031e562417653db25f48acf51cc6d288f827219233f0b17a842941d','"uQrmb7mtrfv18ycfVCFfxmhhUkVe5uR8cPMn7mQ5DO8"',1798559876537);
INSERT INTO entries VALUES('code','61ea2a0015112c5a7cd3aa930efbae4be46509e81104349074ed1669b993cdc0','{"grantId":"nEx6yoMqbXjbsslcr0J_mVTgc4SbLZ4YnLKJF2LJtio","terms":{"clientId":"J95dr8LYPzu-yjSkuaXm1gwxTjHaTD7k8St_gU05wBI","refreshes":true,"redirectUri":"https://app.example/callback","challenge":"CrlVwe1WSHWuTQYh3iczmx3aS-faRx6C92k9_hNxl4A"},"redemptions":1}',1798559276715);
INSERT INTO entries VALUES('client','J95dr8LYPzu-yjSkuaXm1gwxTjHaTD7k8St_gU05wBI','{"id":"J95dr8LYPzu-yjSkuaXm1gwxTjHaTD7k8St_gU05wBI","name":"An unnamed application","redirectUris":["https://app.example/callback"],"grantTypes":["authorization_code","refresh_token"],"secretHash":null}',1830094976721);
INSERT INTO entries VALUES('grant','nEx6yoMqbXjbsslcr0J_mVTgc4SbLZ4YnLKJF2LJtio','{"id":"nEx6yoMqbXjbsslcr0J_mVTgc4SbLZ4YnLKJF2LJtio","clientId":"J95dr8LYPzu-yjSkuaXm1gwxTjHaTD7k8St_gU05wBI","refreshes":true,"caller":{"catalogue":"miadi","organizationId":null,"userId":"ann","scopeType":"USER","scopes":["read","write"]},"signedInAt":1798558976534,"sealedKey":"eyJlbmMiOiJBMjU2R0NNIiwiYWxnIjoiZGlyIn0..S0m4orzezSDCE269.ud_ksGNwxo359r54RTA97V0YxGpNanzwnARKSDz4sr9dsnmKlz38wuSfa7KqTpE.lLxDnpwlCPjEneS7chNgQQ","sealedProviderToken":null}',1801150976726);
INSERT INTO entries VALUES('refresh-token','93f480498262b4a4df30458beb349015b04819deb1a0707f897a3a7f6b196b3a','{"grantId":"nEx6yoMqbXjbsslcr0J_mVTgc4SbLZ4YnLKJF2LJtio","firstUsedAt":null}',1801150976740);
INSERT INTO entries VALUES('sign-in-step','3fdb8863dd48ce5e8c66c8a9b216df5b38b57dd2da1f59074f47cbb3cd66f1cf','"kk5NjPHAsShtOg7X2dQIYm_KgMqlZReSSCaO1Wo7eDQ"',1798559876773);
INSERT INTO entries VALUES('grant','ob5OfmYAqzjNJGM0Lc6CTNBV426l_B_PGtE1CBMJkoY','{"id":"ob5OfmYAqzjNJGM0Lc6CTNBV426l_B_PGtE1CBMJkoY","clientId":"J95dr8LYPzu-yjSkuaXm1gwxTjHaTD7k8St_gU05wBI","refreshes":true,"caller":{"catalogue":"miadi","organizationId":null,"userId":"ann","scopeType":"USER","scopes":["read","write"]},"signedInAt":1798558976770,"sealedKey":"eyJlbmMiOiJBMjU2R0NNIiwiYWxnIjoiZGlyIn0..PC_jabST2GejRPGT.TkTNAMA_Jeb8-2xi8WJics1dDoJ7StL2r7F19t5WAMF2G5m3VBYhR6w_DFAjUqs.a6H5-Dfj1cebe9TuTNeyEw","sealedProviderToken":null}',1798559276776);
INSERT INTO entries VALUES('code','a33466a3d3ffbea1371b9a03cfced3fceee92c2e3c7aa813448ba2422e99f9b9','{"grantId":"ob5OfmYAqzjNJGM0Lc6CTNBV426l_B_PGtE1CBMJkoY","terms":{"clientId":"J95dr8LYPzu-yjSkuaXm1gwxTjHaTD7k8St_gU05wBI","refreshes":true,"redirectUri":"https://app.example/callback","challenge":"CrlVwe1WSHWuTQYh3iczmx3aS-faRx6C92k9_hNxl4A"},"redemptions":0}',1798559276778);
CREATE INDEX "flyway_schema_history_s_idx" ON "flyway_schema_history" ("success");
CREATE INDEX entries_by_expiry ON entries (expires_at) WHERE expires_at IS NOT NULL;
COMMIT;
