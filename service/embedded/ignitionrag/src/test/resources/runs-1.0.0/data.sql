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
INSERT INTO flyway_schema_history VALUES(1,'1','collections','SQL','V1__collections.sql',-1119934358,'','2026-12-31 04:03:40.853',7,1);
INSERT INTO flyway_schema_history VALUES(2,'100','workflows','SQL','V100__workflows.sql',691732445,'','2026-12-31 04:03:40.929',11,1);
INSERT INTO flyway_schema_history VALUES(3,'101','traces','SQL','V101__traces.sql',556925473,'','2026-12-31 04:03:40.967',3,1);
INSERT INTO flyway_schema_history VALUES(4,'102','trace filters','SQL','V102__trace_filters.sql',1946761145,'','2026-12-31 04:03:41.010',1,1);
INSERT INTO flyway_schema_history VALUES(5,'200','agents skills widgets','SQL','V200__agents_skills_widgets.sql',216106682,'','2026-12-31 04:03:41.034',1,1);
INSERT INTO flyway_schema_history VALUES(6,'201','chats and evaluations','SQL','V201__chats_and_evaluations.sql',-452108119,'','2026-12-31 04:03:41.052',4,1);
CREATE TABLE collections (
    id                TEXT PRIMARY KEY,
    organization_id   TEXT NOT NULL,
    user_id           TEXT NOT NULL,
    name              TEXT NOT NULL,
    description       TEXT,
    chunking_strategy TEXT,
    -- Only what differs from the defaults.
    rag_config        TEXT NOT NULL DEFAULT '{}',
    created_at        TEXT NOT NULL
);
CREATE TABLE documents (
    id            TEXT PRIMARY KEY,
    collection_id TEXT NOT NULL REFERENCES collections ON DELETE CASCADE,
    filename      TEXT NOT NULL,
    source_url    TEXT,
    title         TEXT,
    -- Of the text, to recognise a repeated ingestion.
    fingerprint   TEXT NOT NULL,
    storage_bytes INTEGER NOT NULL,
    report        TEXT NOT NULL,
    created_at    TEXT NOT NULL
);
CREATE TABLE chunks (
    document_id TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    content     TEXT NOT NULL,
    embedding   BLOB NOT NULL,
    PRIMARY KEY (document_id, position)
);
CREATE TABLE workflows (
  id              TEXT PRIMARY KEY,
  organization_id TEXT NOT NULL,
  user_id         TEXT NOT NULL,
  -- The scope with which schedules and webhooks run it.
  user_scoped     INTEGER NOT NULL,
  version         INTEGER NOT NULL,
  body            TEXT NOT NULL,
  -- Narrows what the scheduler has to read; it looks at the nodes itself.
  scheduled       INTEGER GENERATED ALWAYS AS (instr(body, '"trigger.schedule"') AND body ->> 'isActive') STORED
);
INSERT INTO workflows VALUES('wf_60e1a4fb039c57b2f70e','acme','ann',1,1,'{"id":"wf_60e1a4fb039c57b2f70e","name":"Greeting","graph":{"nodes":[{"id":"start","type":"trigger.manual","position":{"x":0.0,"y":0.0},"data":{"label":"start","config":{}}},{"id":"it","type":"transform.template","position":{"x":0.0,"y":0.0},"data":{"label":"it","config":{"template":"Hello {{name}}"}}},{"id":"end","type":"output.response","position":{"x":0.0,"y":0.0},"data":{"label":"end","config":{}}}],"edges":[{"id":"e0","source":"start","target":"it"},{"id":"e1","source":"it","target":"end"}]},"variables":[{"name":"unit","type":"string","defaultValue":"kg"}],"isActive":true,"createdAt":"2026-12-31T04:03:45.673Z","updatedAt":"2026-12-31T04:03:45.673Z"}');
INSERT INTO workflows VALUES('wf_39697d55dfa065ac3fe3','acme','ann',1,1,'{"id":"wf_39697d55dfa065ac3fe3","name":"Cached","graph":{"nodes":[{"id":"start","type":"trigger.manual","position":{"x":0.0,"y":0.0},"data":{"label":"start","config":{}}},{"id":"it","type":"rag.semantic_cache","position":{"x":0.0,"y":0.0},"data":{"label":"it","config":{"ttlSeconds":2592000}}},{"id":"end","type":"output.response","position":{"x":0.0,"y":0.0},"data":{"label":"end","config":{}}}],"edges":[{"id":"e0","source":"start","target":"it"},{"id":"e1","source":"it","target":"end","sourceHandle":"miss"},{"id":"e2","source":"it","target":"end","sourceHandle":"hit"}]},"isActive":true,"createdAt":"2026-12-31T04:03:46.879Z","updatedAt":"2026-12-31T04:03:46.879Z"}');
INSERT INTO workflows VALUES('wf_dade8f7158e00242101c','acme','ann',1,1,'{"id":"wf_dade8f7158e00242101c","name":"Slow","graph":{"nodes":[{"id":"start","type":"trigger.manual","position":{"x":0.0,"y":0.0},"data":{"label":"start","config":{}}},{"id":"it","type":"llm.streaming","position":{"x":0.0,"y":0.0},"data":{"label":"it","config":{}}},{"id":"end","type":"output.response","position":{"x":0.0,"y":0.0},"data":{"label":"end","config":{}}}],"edges":[{"id":"e0","source":"start","target":"it"},{"id":"e1","source":"it","target":"end"}]},"isActive":true,"createdAt":"2026-12-31T04:03:52.984Z","updatedAt":"2026-12-31T04:03:52.984Z"}');
CREATE TABLE executions (
  id              TEXT PRIMARY KEY,
  organization_id TEXT NOT NULL,
  user_id         TEXT NOT NULL,
  workflow_id     TEXT NOT NULL,
  status          TEXT NOT NULL,
  created_at      TEXT NOT NULL,
  document        TEXT NOT NULL
);
INSERT INTO executions VALUES('exe_4715f6a9b706428ad4f8','acme','ann','wf_60e1a4fb039c57b2f70e','completed','2026-12-31T04:03:46.189Z','{"id":"exe_4715f6a9b706428ad4f8","workflowId":"wf_60e1a4fb039c57b2f70e","status":"completed","input":{"name":"Zoé 日本🙂","n":1.5},"output":{"result":"Hello Zoé 日本🙂"},"nodeStates":{"start":{"status":"completed","type":"trigger.manual","label":"start","durationMs":44},"it":{"status":"completed","type":"transform.template","label":"it","durationMs":36},"end":{"status":"completed","type":"output.response","label":"end","durationMs":1}},"error":null,"errorCode":null,"failedNodeId":null,"triggeredBy":"manual","createdAt":"2026-12-31T04:03:46.189Z","startedAt":"2026-12-31T04:03:46.189Z","completedAt":"2026-12-31T04:03:46.555Z"}');
INSERT INTO executions VALUES('exe_8827cf803195a0f4d431','acme','ann','wf_60e1a4fb039c57b2f70e','failed','2026-12-31T04:03:46.763Z','{"id":"exe_8827cf803195a0f4d431","workflowId":"wf_60e1a4fb039c57b2f70e","status":"failed","input":{},"nodeStates":{"start":{"status":"completed","type":"trigger.manual","label":"start","durationMs":1},"it":{"status":"failed","type":"transform.template","label":"it","error":"The template uses \"name\" on line 1, which has no value here. It can read: executionId, input, vars, value.","errorCode":"TEMPLATE_FAILED","durationMs":3}},"error":"\"it\" (it) failed: The template uses \"name\" on line 1, which has no value here. It can read: executionId, input, vars, value.","errorCode":"TEMPLATE_FAILED","failedNodeId":"it","triggeredBy":"manual","createdAt":"2026-12-31T04:03:46.763Z","startedAt":"2026-12-31T04:03:46.763Z","completedAt":"2026-12-31T04:03:46.821Z"}');
INSERT INTO executions VALUES('exe_16aac15732f58e61b9b5','acme','ann','wf_39697d55dfa065ac3fe3','completed','2026-12-31T04:03:46.941Z','{"id":"exe_16aac15732f58e61b9b5","workflowId":"wf_39697d55dfa065ac3fe3","status":"completed","input":{"query":"鳗鱼饭"},"output":{"result":"鳗鱼饭"},"nodeStates":{"start":{"status":"completed","type":"trigger.manual","label":"start","durationMs":6},"it":{"status":"completed","type":"rag.semantic_cache","label":"it","durationMs":2347},"end":{"status":"completed","type":"output.response","label":"end","durationMs":1}},"error":null,"errorCode":null,"failedNodeId":null,"triggeredBy":"manual","createdAt":"2026-12-31T04:03:46.941Z","startedAt":"2026-12-31T04:03:46.941Z","completedAt":"2026-12-31T04:03:49.388Z"}');
INSERT INTO executions VALUES('exe_8a85165e4d0e2f1dbd7a','acme','ann','wf_dade8f7158e00242101c','running','2026-12-31T04:03:53.074Z','{"id":"exe_8a85165e4d0e2f1dbd7a","workflowId":"wf_dade8f7158e00242101c","status":"running","input":{"query":"hang"},"nodeStates":{"start":{"status":"completed","type":"trigger.manual","label":"start","durationMs":1},"it":{"status":"running","type":"llm.streaming","label":"it"}},"triggeredBy":"manual","createdAt":"2026-12-31T04:03:53.074Z","startedAt":"2026-12-31T04:03:53.074Z"}');
CREATE TABLE execution_events (
  id           INTEGER PRIMARY KEY,
  execution_id TEXT NOT NULL REFERENCES executions ON DELETE CASCADE,
  document     TEXT NOT NULL
);
INSERT INTO execution_events VALUES(1,'exe_4715f6a9b706428ad4f8','{"type":"start","executionId":"exe_4715f6a9b706428ad4f8","timestamp":"2026-12-31T04:03:46.312Z"}');
INSERT INTO execution_events VALUES(2,'exe_4715f6a9b706428ad4f8','{"type":"node_start","executionId":"exe_4715f6a9b706428ad4f8","timestamp":"2026-12-31T04:03:46.353Z","nodeId":"start","nodeType":"trigger.manual","label":"start"}');
INSERT INTO execution_events VALUES(3,'exe_4715f6a9b706428ad4f8','{"type":"node_output","executionId":"exe_4715f6a9b706428ad4f8","timestamp":"2026-12-31T04:03:46.373Z","nodeId":"start","nodeType":"trigger.manual","label":"start","output":{"name":"Zoé 日本🙂","n":1.5}}');
INSERT INTO execution_events VALUES(4,'exe_4715f6a9b706428ad4f8','{"type":"node_complete","executionId":"exe_4715f6a9b706428ad4f8","timestamp":"2026-12-31T04:03:46.397Z","nodeId":"start","nodeType":"trigger.manual","label":"start","status":"completed"}');
INSERT INTO execution_events VALUES(5,'exe_4715f6a9b706428ad4f8','{"type":"node_start","executionId":"exe_4715f6a9b706428ad4f8","timestamp":"2026-12-31T04:03:46.398Z","nodeId":"it","nodeType":"transform.template","label":"it"}');
INSERT INTO execution_events VALUES(6,'exe_4715f6a9b706428ad4f8','{"type":"node_output","executionId":"exe_4715f6a9b706428ad4f8","timestamp":"2026-12-31T04:03:46.433Z","nodeId":"it","nodeType":"transform.template","label":"it","output":"Hello Zoé 日本🙂"}');
INSERT INTO execution_events VALUES(7,'exe_4715f6a9b706428ad4f8','{"type":"node_complete","executionId":"exe_4715f6a9b706428ad4f8","timestamp":"2026-12-31T04:03:46.446Z","nodeId":"it","nodeType":"transform.template","label":"it","status":"completed"}');
INSERT INTO execution_events VALUES(8,'exe_4715f6a9b706428ad4f8','{"type":"node_start","executionId":"exe_4715f6a9b706428ad4f8","timestamp":"2026-12-31T04:03:46.447Z","nodeId":"end","nodeType":"output.response","label":"end"}');
INSERT INTO execution_events VALUES(9,'exe_4715f6a9b706428ad4f8','{"type":"node_output","executionId":"exe_4715f6a9b706428ad4f8","timestamp":"2026-12-31T04:03:46.448Z","nodeId":"end","nodeType":"output.response","label":"end","output":"Hello Zoé 日本🙂"}');
INSERT INTO execution_events VALUES(10,'exe_4715f6a9b706428ad4f8','{"type":"node_complete","executionId":"exe_4715f6a9b706428ad4f8","timestamp":"2026-12-31T04:03:46.448Z","nodeId":"end","nodeType":"output.response","label":"end","status":"completed"}');
INSERT INTO execution_events VALUES(11,'exe_4715f6a9b706428ad4f8','{"type":"complete","executionId":"exe_4715f6a9b706428ad4f8","timestamp":"2026-12-31T04:03:46.555Z","status":"completed","output":{"result":"Hello Zoé 日本🙂"}}');
INSERT INTO execution_events VALUES(12,'exe_8827cf803195a0f4d431','{"type":"start","executionId":"exe_8827cf803195a0f4d431","timestamp":"2026-12-31T04:03:46.774Z"}');
INSERT INTO execution_events VALUES(13,'exe_8827cf803195a0f4d431','{"type":"node_start","executionId":"exe_8827cf803195a0f4d431","timestamp":"2026-12-31T04:03:46.782Z","nodeId":"start","nodeType":"trigger.manual","label":"start"}');
INSERT INTO execution_events VALUES(14,'exe_8827cf803195a0f4d431','{"type":"node_output","executionId":"exe_8827cf803195a0f4d431","timestamp":"2026-12-31T04:03:46.783Z","nodeId":"start","nodeType":"trigger.manual","label":"start","output":{}}');
INSERT INTO execution_events VALUES(15,'exe_8827cf803195a0f4d431','{"type":"node_complete","executionId":"exe_8827cf803195a0f4d431","timestamp":"2026-12-31T04:03:46.783Z","nodeId":"start","nodeType":"trigger.manual","label":"start","status":"completed"}');
INSERT INTO execution_events VALUES(16,'exe_8827cf803195a0f4d431','{"type":"node_start","executionId":"exe_8827cf803195a0f4d431","timestamp":"2026-12-31T04:03:46.790Z","nodeId":"it","nodeType":"transform.template","label":"it"}');
INSERT INTO execution_events VALUES(17,'exe_8827cf803195a0f4d431','{"type":"node_complete","executionId":"exe_8827cf803195a0f4d431","timestamp":"2026-12-31T04:03:46.793Z","nodeId":"it","nodeType":"transform.template","label":"it","status":"failed"}');
INSERT INTO execution_events VALUES(18,'exe_8827cf803195a0f4d431','{"type":"error","executionId":"exe_8827cf803195a0f4d431","timestamp":"2026-12-31T04:03:46.821Z","nodeId":"it","status":"failed","error":"\"it\" (it) failed: The template uses \"name\" on line 1, which has no value here. It can read: executionId, input, vars, value."}');
INSERT INTO execution_events VALUES(19,'exe_16aac15732f58e61b9b5','{"type":"start","executionId":"exe_16aac15732f58e61b9b5","timestamp":"2026-12-31T04:03:46.976Z"}');
INSERT INTO execution_events VALUES(20,'exe_16aac15732f58e61b9b5','{"type":"node_start","executionId":"exe_16aac15732f58e61b9b5","timestamp":"2026-12-31T04:03:46.997Z","nodeId":"start","nodeType":"trigger.manual","label":"start"}');
INSERT INTO execution_events VALUES(21,'exe_16aac15732f58e61b9b5','{"type":"node_output","executionId":"exe_16aac15732f58e61b9b5","timestamp":"2026-12-31T04:03:46.998Z","nodeId":"start","nodeType":"trigger.manual","label":"start","output":{"query":"鳗鱼饭"}}');
INSERT INTO execution_events VALUES(22,'exe_16aac15732f58e61b9b5','{"type":"node_complete","executionId":"exe_16aac15732f58e61b9b5","timestamp":"2026-12-31T04:03:47.004Z","nodeId":"start","nodeType":"trigger.manual","label":"start","status":"completed"}');
INSERT INTO execution_events VALUES(23,'exe_16aac15732f58e61b9b5','{"type":"node_start","executionId":"exe_16aac15732f58e61b9b5","timestamp":"2026-12-31T04:03:47.004Z","nodeId":"it","nodeType":"rag.semantic_cache","label":"it"}');
INSERT INTO execution_events VALUES(24,'exe_16aac15732f58e61b9b5','{"type":"node_output","executionId":"exe_16aac15732f58e61b9b5","timestamp":"2026-12-31T04:03:49.334Z","nodeId":"it","nodeType":"rag.semantic_cache","label":"it","output":"鳗鱼饭"}');
INSERT INTO execution_events VALUES(25,'exe_16aac15732f58e61b9b5','{"type":"node_complete","executionId":"exe_16aac15732f58e61b9b5","timestamp":"2026-12-31T04:03:49.351Z","nodeId":"it","nodeType":"rag.semantic_cache","label":"it","status":"completed"}');
INSERT INTO execution_events VALUES(26,'exe_16aac15732f58e61b9b5','{"type":"node_start","executionId":"exe_16aac15732f58e61b9b5","timestamp":"2026-12-31T04:03:49.351Z","nodeId":"end","nodeType":"output.response","label":"end"}');
INSERT INTO execution_events VALUES(27,'exe_16aac15732f58e61b9b5','{"type":"node_output","executionId":"exe_16aac15732f58e61b9b5","timestamp":"2026-12-31T04:03:49.352Z","nodeId":"end","nodeType":"output.response","label":"end","output":"鳗鱼饭"}');
INSERT INTO execution_events VALUES(28,'exe_16aac15732f58e61b9b5','{"type":"node_complete","executionId":"exe_16aac15732f58e61b9b5","timestamp":"2026-12-31T04:03:49.352Z","nodeId":"end","nodeType":"output.response","label":"end","status":"completed"}');
INSERT INTO execution_events VALUES(29,'exe_16aac15732f58e61b9b5','{"type":"complete","executionId":"exe_16aac15732f58e61b9b5","timestamp":"2026-12-31T04:03:49.389Z","status":"completed","output":{"result":"鳗鱼饭"}}');
INSERT INTO execution_events VALUES(30,'exe_8a85165e4d0e2f1dbd7a','{"type":"start","executionId":"exe_8a85165e4d0e2f1dbd7a","timestamp":"2026-12-31T04:03:53.120Z"}');
INSERT INTO execution_events VALUES(31,'exe_8a85165e4d0e2f1dbd7a','{"type":"node_start","executionId":"exe_8a85165e4d0e2f1dbd7a","timestamp":"2026-12-31T04:03:53.121Z","nodeId":"start","nodeType":"trigger.manual","label":"start"}');
INSERT INTO execution_events VALUES(32,'exe_8a85165e4d0e2f1dbd7a','{"type":"node_output","executionId":"exe_8a85165e4d0e2f1dbd7a","timestamp":"2026-12-31T04:03:53.122Z","nodeId":"start","nodeType":"trigger.manual","label":"start","output":{"query":"hang"}}');
INSERT INTO execution_events VALUES(33,'exe_8a85165e4d0e2f1dbd7a','{"type":"node_complete","executionId":"exe_8a85165e4d0e2f1dbd7a","timestamp":"2026-12-31T04:03:53.122Z","nodeId":"start","nodeType":"trigger.manual","label":"start","status":"completed"}');
INSERT INTO execution_events VALUES(34,'exe_8a85165e4d0e2f1dbd7a','{"type":"node_start","executionId":"exe_8a85165e4d0e2f1dbd7a","timestamp":"2026-12-31T04:03:53.122Z","nodeId":"it","nodeType":"llm.streaming","label":"it"}');
CREATE TABLE cached_responses (
  id               INTEGER PRIMARY KEY,
  workflow_id      TEXT NOT NULL REFERENCES workflows ON DELETE CASCADE,
  workflow_version INTEGER NOT NULL,
  node_id          TEXT NOT NULL,
  -- Who the run acted for, since two callers may see different documents.
  audience         TEXT NOT NULL,
  embedding        BLOB NOT NULL,
  response         TEXT NOT NULL,
  expires_at       TEXT NOT NULL
);
INSERT INTO cached_responses VALUES(1,'wf_39697d55dfa065ac3fe3',1,'it','user:ann',X'3d6301c93d085c4a3d7807ac3c78efaa3c79c64dbc859e5d3de7bab33d2d90b83cac40eabd3ac7043de4156abd8f313e3da135febb6cdd66bd82b6c2bda342513d905c9d3ce21122bcfe185e3ca645aabd9abdc33d194bc73d3800ed3c9301f9bd72bfc33d09246ebd74a2183cfcc6113d469ddebd6934a4bcefbf3cbc6b93c4bc3dab85bdbdad153cdfe8473cb382e5bd11a25abbb6c82ebd27e71c3d2a2dfcbd89e1debda72d5e3dab38a4bdb090c73ccff04a3d0b3baebcc68d20bc8803933d444467bcc3bc11bc1fee09bbf1aa4cbd2e3bb33d3161f33d43ac843cbb1f483c88f72bbd0be639bd1741cebdd63938bc024d553d3380d13d4c1b1dbd1ac85fbcc4a4fcbc0509ad3c2aa8b7bb2e03f73d5dd7253d03f89b3c91828e3c272c083d149cf0bd871ee0bc02d616b99f5cdd3df9a86d3d40f9f43c76baff3d6e0c8dbca65edabc45cee5bbb0c1f53cd212a9be1249853c61e0f8bdcd7bd93d15ab0f3d3284643ce93db2bcdd7af63bad5090bc0b5226bb94400cbe0313033c74ed963d1e6e0abd8d2e50bdb3e2da3ddcb6793cb5f3c43d37b9c23d7c1b7fbd8a9727bd2956c3bd22a8bebc7dd7b03d2823493d2a2f8a3b0e81aebd0907efbe02dfb53c24feb2bd8db51a3cd9ebbf3d6555bdbc5415d93d41afb8bd975df83cd0a98c3d9ff2c53d0ed568bc4a1ccdbd98c608bd28bfa1bdb6010b3b82a50a0930f197bdb5e5e23c0019f4ba6731ffbd528472bce1cabc3da1a29abcd6b0b33cd7d3c8bc426d14bd1eba25bc9185543ca90259bd98ad44bd56d125bd2644e2bc4d4bfebd15ddc13d3d62a63d97ad513abd04e4bcb24f7cbd72b431bb9907713d3cd3f73c144963bdc87b483c8df272bcb2518bbd8f2e903c2a7495bcd87a5bbbf7eda6bbe683343cbc17a1bd24ec2dbd19fe803da943a83cb19922ba90b93d3cad8a933cab6cc7bc66c386bded7487bda89b4a3d58390c3d11f0f8bc9cbd4abd75774abd00571b3aee61d33c7ec1c33cef7611bd9bb9e23deb78c23d5d00073c156bbc3d90d1ffbc9b4654bd4a7708bd8465c93c7eca3bbd913038bcb1c591bd4425bdbdda30cd3c97cc2a3d3517393c7f627a3cbf3a18bd045568bd98122a3d306b863bfad1b53d9547a5bd9f4708bd51424bbd2596363c92a47f3ca3ea7dbd30abef3cfb9271bc2fe4da3cf18dc5bdb69ede3d539a7f3da904f83cda2772bda832d4bcb99596bd21dcdabe039d18bda36e793dad1c2e3ce4a048bd68113d8985bfd23a35daac3d6c8a643dd17194bdb32ac23c6705d2bd948fbb3d468ec43dc7c7603c6933783e0090933cc5d54bbbb8b85cbd619a233d0776fd3d200e263db3a6e23d1fc9983d5681ebbc08f04b3d1f0e863bb81c7bbdf5c2a6bdcfebff3c9a81a4bcaea69d3d96f84d3c304a62bc9ae0edbcabc4343d1b25c4bbcd811ebc122c0bbce99e903c95677abd56fe93bd1a94d2bd224fe43c7a745fbcf7051b3dbd102abbc0d70d3ad1ee3f3d85ca843dbe8b37bc7be3153cf98cf6bd135de83b8415e9bb891921bd295d92bc8f8519bcc8fb6b3b7870b5bcc1e1d63cfe26a83cf2ff5e3bd3adf63b8537f83c765f143bd8fc4ebcba69433c253490bc90bf853d96432f3c4e1a463c2f1664bc945a5bbd39bf2338cc3899b9b9d7423de3e4003cc67311bdd24ebebc681ff3bda300c43d3e9f16bb9b79fa3d7ff8e23abbcb6b3d021da0bb8359653ca5aeac3d1c08ddbb4d878abc721e7fbdeb823e3cbba7123d550b463b2d8c2cbca849393dde32a93d64cfec3b9f3469bd8d5e0cb9fad598b2a6b600bc792d22bd0f4edf3da27f6ebd0d841e3d09bd593d89fbb7bd5331273d33bf813dea7e3fbc56f3953dcabc4c3b2867173c0eecee3e0a516c3d4537b13d2eb0833c5b0c5e3d86c2bc3caccd9bbdb3554d3d69361dbd58fdacbc90f3f0bc792614bd2f7cb83d5c3b88bdcfab253d49c981bdbc3fc2b8112b6f3a850db7bd569a513bac3cf4bca41841bc8c2f5ebd11987fbcd003963ccea3433c27baa43c213c54ba71e0f5391d1c713dd1bfeb3b5bbefb3c8f7eb6bd0920273d8a75f13dbe6407bcf0d546bceffcc4bc93f6e73daa146c3d59ee513d204fdc3d84fdfa3d820a9abb5677193d72a4493cf027453ce16a6b3c977e65bcd8f75fbbd525da3a51d3d1','"鳗鱼饭"','2027-01-30T04:03:49.353Z');
CREATE TABLE traces (
  id              TEXT PRIMARY KEY,
  organization_id TEXT NOT NULL,
  user_id         TEXT NOT NULL,
  -- The summary is kept apart from the spans, so that a list reads little.
  summary         TEXT NOT NULL,
  detail          TEXT NOT NULL
);
INSERT INTO traces VALUES('trc_31acfe2cec9a1f145a23','acme','ann','{"id":"trc_31acfe2cec9a1f145a23","kind":"workflow","name":"Greeting","status":"completed","workflowId":"wf_60e1a4fb039c57b2f70e","executionId":"exe_4715f6a9b706428ad4f8","error":null,"startedAt":"2026-12-31T04:03:46.245Z","durationMs":234}','{"input":{"name":"Zoé 日本🙂","n":1.5},"output":{"result":"Hello Zoé 日本🙂"},"spans":[{"id":"span_1","name":"start","kind":"node","status":"completed","nodeId":"start","input":{},"output":{"name":"Zoé 日本🙂","n":1.5},"error":null,"startedAt":"2026-12-31T04:03:46.352Z","durationMs":44},{"id":"span_2","name":"it","kind":"node","status":"completed","nodeId":"it","input":{"value":{"name":"Zoé 日本🙂","n":1.5}},"output":"Hello Zoé 日本🙂","error":null,"startedAt":"2026-12-31T04:03:46.398Z","durationMs":36},{"id":"span_3","name":"end","kind":"node","status":"completed","nodeId":"end","input":{"value":["Hello Zoé 日本🙂"]},"output":"Hello Zoé 日本🙂","error":null,"startedAt":"2026-12-31T04:03:46.447Z","durationMs":1}]}');
INSERT INTO traces VALUES('trc_fe7043e1db4c3a543a76','acme','ann','{"id":"trc_fe7043e1db4c3a543a76","kind":"workflow","name":"Greeting","status":"failed","workflowId":"wf_60e1a4fb039c57b2f70e","executionId":"exe_8827cf803195a0f4d431","error":"\"it\" (it) failed: The template uses \"name\" on line 1, which has no value here. It can read: executionId, input, vars, value.","startedAt":"2026-12-31T04:03:46.764Z","durationMs":30}','{"input":{},"spans":[{"id":"span_1","name":"start","kind":"node","status":"completed","nodeId":"start","input":{},"output":{},"error":null,"startedAt":"2026-12-31T04:03:46.782Z","durationMs":1},{"id":"span_2","name":"it","kind":"node","status":"failed","nodeId":"it","input":{"value":{}},"error":"The template uses \"name\" on line 1, which has no value here. It can read: executionId, input, vars, value.","startedAt":"2026-12-31T04:03:46.790Z","durationMs":3}]}');
INSERT INTO traces VALUES('trc_db30424e0da350ce0298','acme','ann','{"id":"trc_db30424e0da350ce0298","kind":"workflow","name":"Cached","status":"completed","workflowId":"wf_39697d55dfa065ac3fe3","executionId":"exe_16aac15732f58e61b9b5","error":null,"startedAt":"2026-12-31T04:03:46.962Z","durationMs":2416}','{"input":{"query":"鳗鱼饭"},"output":{"result":"鳗鱼饭"},"spans":[{"id":"span_1","name":"start","kind":"node","status":"completed","nodeId":"start","input":{},"output":{"query":"鳗鱼饭"},"error":null,"startedAt":"2026-12-31T04:03:46.997Z","durationMs":6},{"id":"span_2","name":"it","kind":"node","status":"completed","nodeId":"it","input":{"query":{"query":"鳗鱼饭"}},"output":"鳗鱼饭","error":null,"startedAt":"2026-12-31T04:03:47.004Z","durationMs":2347},{"id":"span_3","name":"end","kind":"node","status":"completed","nodeId":"end","input":{"value":["鳗鱼饭"]},"output":"鳗鱼饭","error":null,"startedAt":"2026-12-31T04:03:49.351Z","durationMs":1}]}');
INSERT INTO traces VALUES('trc_04a3a647c5283b0480e3','acme','ann','{"id":"trc_04a3a647c5283b0480e3","kind":"chat","name":"Clerk","status":"completed","agentId":"agent_8f258d93e9e44ca9d3c5","error":null,"startedAt":"2026-12-31T04:03:49.711Z","durationMs":2315}','{"input":{"query":"Notice?","sessionId":"s"},"output":"Three months.","spans":[{"id":"span_1","name":"Answer","kind":"llm","status":"completed","input":"Notice?","output":{"text":"Three months.","toolCalls":[],"model":"m","finishReason":"stop","inputTokens":0,"outputTokens":0},"startedAt":"2026-12-31T04:03:49.798Z","durationMs":2209}]}');
INSERT INTO traces VALUES('trc_91ea1ba95f18ffb9b0fd','acme','ann','{"id":"trc_91ea1ba95f18ffb9b0fd","kind":"workflow","name":"Slow","status":"running","workflowId":"wf_dade8f7158e00242101c","executionId":"exe_8a85165e4d0e2f1dbd7a","startedAt":"2026-12-31T04:03:53.096Z"}','{"input":{"query":"hang"}}');
CREATE TABLE agents (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO agents VALUES('agent_8f258d93e9e44ca9d3c5','acme','ann',1,1,'{"id":"agent_8f258d93e9e44ca9d3c5","name":"Clerk","resources":[],"temperature":70.0,"maxTokens":2048,"topK":5,"scoreThreshold":0.0,"mcpServers":[],"enabledBuiltinTools":["web_search","current_date","calculator"],"skillIds":[],"workflowToolIds":[],"subAgentIds":[],"contextWindowSize":10,"isActive":true,"createdAt":"2026-12-31T04:03:49.503Z","updatedAt":"2026-12-31T04:03:49.503Z"}');
CREATE TABLE skills (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE TABLE widgets (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE TABLE widget_messages (
    widget_id TEXT NOT NULL REFERENCES widgets (id) ON DELETE CASCADE,
    session_id TEXT NOT NULL,
    answered_at TEXT NOT NULL
);
CREATE TABLE chat_messages (
    id INTEGER PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    -- An agent's id, or a widget's.
    partner_id TEXT NOT NULL,
    session_id TEXT NOT NULL,
    role TEXT NOT NULL,
    content TEXT NOT NULL
);
INSERT INTO chat_messages VALUES(1,'acme','ann','agent_8f258d93e9e44ca9d3c5','s','user','Notice?');
INSERT INTO chat_messages VALUES(2,'acme','ann','agent_8f258d93e9e44ca9d3c5','s','assistant','Three months.');
CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO chats VALUES('chat_0dfd7a4e2b5778ffa7fd','acme','ann',1,2,'{"chatId":"chat_0dfd7a4e2b5778ffa7fd","status":"completed","agentId":"agent_8f258d93e9e44ca9d3c5","sessionId":"s","answer":"Three months.","sources":[],"toolsCalled":[],"createdAt":"2026-12-31T04:03:49.683Z","completedAt":"2026-12-31T04:03:52.040Z"}');
CREATE TABLE evaluations (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX "flyway_schema_history_s_idx" ON "flyway_schema_history" ("success");
CREATE INDEX collections_by_tenant ON collections (organization_id, user_id);
CREATE INDEX documents_by_collection ON documents (collection_id, filename);
CREATE INDEX workflows_by_tenant ON workflows (organization_id, user_id);
CREATE INDEX workflows_scheduled ON workflows (id, version) WHERE scheduled;
CREATE INDEX executions_by_workflow ON executions (workflow_id, created_at);
CREATE INDEX executions_running ON executions (id) WHERE status = 'running';
CREATE INDEX execution_events_by_execution ON execution_events (execution_id);
CREATE INDEX cached_responses_by_node ON cached_responses (workflow_id, node_id, audience);
CREATE INDEX traces_by_organization ON traces (organization_id);
CREATE INDEX traces_running ON traces (id) WHERE summary ->> 'status' = 'running';
CREATE INDEX traces_by_user ON traces (organization_id, user_id);
CREATE INDEX traces_by_kind ON traces (organization_id, summary ->> 'kind');
CREATE INDEX traces_by_user_and_kind ON traces (organization_id, user_id, summary ->> 'kind');
CREATE INDEX traces_by_status ON traces (organization_id, summary ->> 'status');
CREATE INDEX traces_by_user_and_status ON traces (organization_id, user_id, summary ->> 'status');
CREATE INDEX traces_by_workflow ON traces (organization_id, summary ->> 'workflowId');
CREATE INDEX traces_by_user_and_workflow ON traces (organization_id, user_id, summary ->> 'workflowId');
CREATE INDEX traces_by_agent ON traces (organization_id, summary ->> 'agentId');
CREATE INDEX traces_by_user_and_agent ON traces (organization_id, user_id, summary ->> 'agentId');
CREATE INDEX agents_by_owner ON agents (organization_id, user_id);
CREATE INDEX skills_by_owner ON skills (organization_id, user_id);
CREATE INDEX widgets_by_owner ON widgets (organization_id, user_id);
CREATE UNIQUE INDEX widgets_by_key ON widgets (body ->> 'publicKey');
CREATE INDEX widget_messages_by_time ON widget_messages (widget_id, answered_at);
CREATE INDEX chat_messages_by_session ON chat_messages (organization_id, user_id, partner_id, session_id);
CREATE INDEX chats_by_status ON chats (body ->> 'status');
CREATE INDEX evaluations_by_status ON evaluations (body ->> 'status');
CREATE INDEX evaluations_by_collection ON evaluations (body ->> 'collectionId');
COMMIT;
