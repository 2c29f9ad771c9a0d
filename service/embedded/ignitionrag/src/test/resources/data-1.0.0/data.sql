BEGIN TRANSACTION;
CREATE TABLE agents (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "agents" VALUES('agent_9fdd28d2e27485912259','acme','ann',1,1,'{"id":"agent_9fdd28d2e27485912259","name":"Clerk","collectionId":"col_409aa01bba2e6789cd1d","resources":[],"temperature":70.0,"maxTokens":2048,"topK":5,"scoreThreshold":0.0,"mcpServers":[],"enabledBuiltinTools":["web_search","current_date","calculator"],"skillIds":["skill_d679eb03e5fa3df801e5"],"workflowToolIds":[],"subAgentIds":[],"contextWindowSize":10,"isActive":true,"createdAt":"2026-12-31T04:01:54.046Z","updatedAt":"2026-12-31T04:01:54.046Z"}');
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
CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE TABLE chunks (
    document_id TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    content     TEXT NOT NULL,
    embedding   BLOB NOT NULL,
    PRIMARY KEY (document_id, position)
);
INSERT INTO "chunks" VALUES('doc_f574f0f74683451c8224',0,'Refunds take 30 days.',X'BD5C2E6B3C0499D73DCE65ABBCB8162A3D055567BCD739CABCFF723FBD38DADBBCF1D9513DB160E53D8D480DBC8106A2BC707FC2BDA69065BD6F6135BD3A77D1BBB5A5813CF7869BBD07B563BC48E2923CD802FABD817D50BC88BE9C3B0D8AE83DBF67A33D686C1BBD39AE7C3D31D5F8BD3A0C15BD5A35213D735013BD011C4EBD5E1BC7BD7DF0DFBC57824A3CCA209CBD95AFF3BCD1E92F3C9AB27CBBD22297BD7A82AB3CCA2618BCFB48403C431E3B3CA951A9BD103FB8BD34DD083D02B3BA3D9378C23D4038113C9C493BBC894E4BBDB2212D3D77BCC2BD35125A3D92033C3D06BF623D325097BC65D460BD19B4293D22D80CBDBCF49CBD4FCC873CAAE1D8BCDA0BB0BCF65CF43B04C248BD68FB2E3D5DEDFABD8BE7583D0D0605BD07A4583D15265ABC63B2883B4094EF3D8788753CAF72DF3D93783CBD3E83D43D790B8BBD78C3F43CDBA4653D21F591BCA557E73DAFC77DBCFB7B77BC26C9853DB1E1363D4FAEF53D47113FBC6F8163BD3489463D46E069BD3D82A4BDFF54FCBCCFEB9E3CDDE3B43D9D146F3B6BDDA33DA89B573CDBB0D83D2713CCBD81543BBD0442483D8846C5BD9E500F3C46F4A73D83B55EBD69B763BD255012BD5B4E05BD59E6A13D4E81AA3D11F5E0BD21B3873DB6D806BD1F2E57BD2D3CE53D684C04BDF99B2E3D755BC43E0603563D05626FBDB9E288BD1ACCFB3CC7338C3CCBE60489246C53BDB730A53E15208FBCB7C5A8BD671FA438E25AA3BCB095AB3DB458443BB96D9CBC336194BBA7CB64BC1BB3FD3CAD888A3C13A308BD5EDCFCBE04058EBAF8F4243D4792213D577D50BC9D4F2CBD898E843CB7A18FBD80FC333CE1819BBA23923D3C8D3EA4BDD71BC5BD87EF223CBBCFB93CA9BF58BC6B38203D322FCA3DB579BC3D2EDE39BD3E06AB3CAE6025BC4DDA7F3DCEACCDBD496F0FBCDC836FBCB566233BFD78D63C80C958BD067453BB78C9E5BC1D2E0FBD4935753D491C21BC9E93733C73C01FBB8303F13D4B866B3D3027D53CD9CED03B12FAAABD0822CC3C5D9AF93BDD1ED9BC83633DBCC63EFBBC25048C3DC85BD4BD9985953D5B30563CAF0761BDE2E30ABC87431A3D806E323D138EA8BD4869EF3D8F05853CF2EFA03D76FC333CA0EA45BCCE43A53C6C095CBCD1DADEBCF5A346BDAF6373BCB3A9FBBC9D54F73BA656DFBD9B23F3BCC897DF3D40EBAB3D0EF4353A368D9C3D066C22BC974FB13D0965F1BDDC0C49BD81914CBDADA6F83D8A6D0BBC310E463DDFF49908F251FA3D1F6615BD448400BD5FFAA53BE92C66BC80ADA5BD28EA9FBC37CCF53E5B6F213B1A6F8A3D43D7E9BD8E7A2D3D5B49433DC4F7E73D2476A1BC09A04A3C98660A3D87DBCABD1E09BF3C0F888EBD2F7ADA3DA6B4E53CBA35D43D18EA063C118860BDE59A103D9DA4313BD500FFBD13FFB53C9D38DA3C414DD33CEE4F02BD91A134BDD1A58E3D016E293DA47D94BD5CAF4DBDBF02E13BFAFC493D174C123D278D213D2C7BD03C23F2C4BC8F1CD1BA5373ED3CB196D43C7D7B933CB41ABCBDE9E1883D0536883B61FFC6BD50C72EBCE37D3C3D353F6C3D10248A3C2B9B333C0A291A3D5D8E35BD8DBB46BCEE3AD33CB0E434BD3391B73BA1DE1FBBA5EEAB3D149F743C28F5D3BB65E9E33D92D657BD3BC5B03DBFDE2C3CDD6B08BCCF77853D3CD774BDAC8486BD4121763CF7D2EF3CD4225EBC0D6E0D3D68A1303CB00E383C921A1D3D81DABABD05E7733D8E9C35BCE11D303DA08BA3BCEAAA0ABD302C3ABD8627373D75BB483DBA8FED3CC73771BD35F0A13DD89FD73DE581C6BB2C8D87B27973D83CFAF5C33D2B5DD13D13EC8D3DF7416B3C05620EBC45E095BCEE866F3D76BCD8BCBBFE96BD7B8CE73D5635173AA5CD6F3B9090F73D450480BCAD00BDBD2749D3BC7E7F99BA1A826ABA3BE1B7BC8C5202BD75BA423A415E983BB57E75BD084180BD2C7FB1BC8B2A3A3DBCB1243E1AE674BD66EA3CBCCC31ADBD2A0FE13D0F8EE03C4977123D2959EBBD0A30F1BD9F57DB3C53EA383C543D6FBCE86F563D239C04BC9889933C92A924BC2DB21BBD5AA94E3C5F78C9BD28388DBDC7B932BCC148E23D1CA93BBC1644B03C88E10E3C1C934CBC2F5B0C3C9369313D43430ABD439572BCA0D916399A57D7BCDFCA80BD213913BD1A69A0BDC4A241BCA20555BC4B4921');
INSERT INTO "chunks" VALUES('doc_ccc1f4eee0de27585c02',0,'Refunds take 14 days.',X'BD868CD23C8A15533DF229EDBC012B743AB8A072BCEE5153BCA42A8FBCD114403BCA15733D0E9FB33D8C964FBC470CBBBD05CAFFBD7BA34DBDCE8B8DBD9454D33BC215C1BC9755CEBD40B540BCA35C3F3D41B7B7BD5180D6BD5EC62ABC4750EA3DA7F78E3D6B9F29BD038AB03CEBADE4BC15604FBD8BA1163D8A8333BD0B2D28BD347690BD74FB823C209ED53D29A746BC7A0F38BD4D997B3BB0357F3B0B9567BD91B1C13DA7F7BF3C7739C63D217EB23D232B13BCE485863BB654E03C3AB73D3D8B0FFD3D1A34953C0E23393CECB0DABCE252F03DC470F93B8EEA8A3DA82DE93C72BE5E3D1200BABCE0F292BD1733F73CE56CF2BDE6A1A6BD1B621EBCA9FD78BD3B2F7EBC8199DEBC264E78BD976534BB0A843BBD84D6BF3D09B5E3BC34CEB53C8314283A9AE6E03A1EF59F3DAF85CA3CB300FB3DA9AF43BCB80B043D289070BCA866663C3F49C63D305946BCCEEBCD3D9E6B94BD7BBD1BBD14D6FD3DB3AA603D1595563D383C7EBA7BA1BABD3B2ACC3D94B2B6BCBECCEDBE0E67F6BC7856C53CB01A253D2E19E83CD210F33DC2BA053D29DE5B3D85FF33BDA2F53DBD35D58E3D475FDEBD76EF17BC73549E3D66FDAEBD743D49BD99D0B7BD028F1BBC1A77B63DB3D4693D33DE6ABD198F143DA9475FBD735B2ABCDD47B63D200CDBBDB5EC213D8A48EE3DFD83E93D49F9CFBD2FAA24BCCE571D3D01FE363C698A12893102A2BDB151403DFDF6EBBC4300E7BDB8ADF33B4189BABD9ED1D13DA702B83A995F7F3B4732C8BC9280C6BCAFDABBBC2C2118BD304300BD1802B4BE07002BBC2B08543D34BB4D3CA38852BC1A5537BD68EB0A3C580689BD7F606F3D159E70BA350BF53CA912A9BD41E5BDBD8148253CA47242BC509D53BC5DA3D73D4E9AA93D8DD7393B079B0D3C84FCD23B24C76CBD3BDA0F3DDCD2D3BDB3B2103D1D9BD0BD21D8D93D5BF8013D27ECD9BC1599E23C6B64AD3C1B8059BCE9B8743D17FFB2BADECB033CAEAAE13CCF2DB23D9354703D8CE8F53D2DFD26BD417D05BCA07B0E3CDB5CD1BB3884C1BB8628CA3C5B983DBB6B01F23DDC6E4FBD935A513C8BAAA0BC9DBB34BE00BD563BA17F773D8D6157BC64CBCCBD8CC7943CE356C13D6799B33DCDE6EA3CEA542BBC82D8C13CF5D57DBC2DF43DBD3EAE21BD413C02BAD276263D211CD1BCAA9E75BD091598BD8400DE3D09470E3D07D469BCEC0F8E3CEC0853BCC543943D13985EBDEEF8D6BD7C7232BD4E4AC23D1B2391BCC932A83DA596E408F81F353CF3E4DFBDA21E57BD2AD9383BB3AAE4BCB9393DBD14DE6ABD6494283E611510BADC04113D213B12BD56330A3C4BE7263DD85E1E3C52CE883CAFB44A3CE6D4603D8D5046BD379E643CB877F6BDD2B27E3D63FB6B3D3322A33D0E2B583D756A34BDDBDEDF3D34BA553C5B2CEDBD38EA1F3D74C16A3D42C8C73D83D99FBDBAB558BDB0AAEB3C7EF3DA3DC1B58CBD830683BDAF74E1BBDFE59B3C13AF1B3CB3F4353D51C3B93C366A183B065206BCC538F33C9D18783CEA4A0B3C4DB001BE10D9463D62CA823CE84C2BBD0E10B53CB9AEF53D6131D73C146C46BB061FE63C8437613CC70866BD60B51F3C25F50E3BDB3AFBBCF99E69BDAD700DBD6F0F273D77E6DA3C386FDB3D07F1883AF4BD5EBDA62D313DC5CF4CBC78FF71BD0D37C53C90A1C0BD89BA8EBD1550CF3CA203483D056ED0BC82B9713CC599CBBCF1601439E46F9D3CAB41A1BD1E8E2B3D8BDCCEBCB0053C3DA3FC70BC1A6CE3BBC61272BDADA1963D549A3B3DA17BEC3CC02EA9BD0796F93DAF7A923DA47AF0BD0D21B0B2776758BBD49A6C3D1177C03D946F2D3DDE5E2B3B31F8193C60C500BCC01DFE3D63F9A5BCCBC5E5BD86A94E3D58F6BD3CB21B6BBBFB841D3CBF9827BD0C96F1BD511B61BC7D019CBCC8A15D3CE4621DBCDD60D4BD1027CE3C4D7774BA108B66BD3C8A49BD382DCBBC0EA9EA3D8421443E0EF14CBCE68DA5BD33310ABC89E3D13CCCD9E23CA81AB83CC46592BDA9278DBDA267B43B4ED60ABC6220893CA38BCC3CB006F7BCE14F973D0A29613B983CF9BD1664A8BB3109F4BD725B00BD4EFAE0BD44CDD93D42CEBEBCA110583D946A14BBAB871F3C2856FABB6581703D92B3F0BD4BD1F93C9B8A3A3C89A84C3CC88228BB178712BBAD5F8BBDB78A6FBD2189943C32B453');
INSERT INTO "chunks" VALUES('doc_bd938c6f07d2dfdddda0',0,'item: Tea; price: 3',X'BDD004933C2460E9BD0D6AB63D06D36B3D4A9DE23CC809A03E03C3483C8C513A3C72C9CA3D6BCF453C2A806CBDD8CD8E39A76BC83C69E0E53D2121CEBBEBDD82BD1D60193D00A980BD21C49DBD8B757FBD9B66D43D14DD003D8084873D0099263D4E19783D7224173D5D2781BD01A635BCF4038CBCF5980FBD0C136E3D00D815BACE391E3C1026253A24E8D3BD5B9029B8BCF85CBDB516033B91B9263C4425D53C4B7151BD105ACFBD96246EBD22424F3AD064863D9D6BFE3CC2329E3D1A57113D2D68BE3CEA0539BDD42E18BC8F65E4BD9CB844BC9626A33C00D57BBD5EA72EBD46AE713CA681C23BEB98263D58B8AFBD07AC17BBD8ACD0BD04E9B33D74EFB03DC694C83CC78D70BE00E9DABC2098F7BD1602913D2ED49F3B304B2EBB235BBEBC241970BDA2295BBD377208BCEEA8FC3DC2A4F6BDA771FEBE01DBC83D1F3E9ABCEBCCCABD414425BCC5F9253DF80DA53C51AF41BBDEB2843CE81E183AA484A33CE7FDF5BD130BCFBC10F4D13D861BA8BD1701AC3D52C6A53D3FD0423D7100203DAE2E79BD1B71F9BD0E45743D6C595CBCAADB0E3D604C2F3B154D0C3D05F2D1BD364823BC8E51EBBDB90CFCBD0F1C123D6649A0BD2354A3BD5586ABBD6118E9BDE32244BCC38376BDE6E9DABD0A3ED5BC482C3CBD19B4583D83199BBD8583C93C280357BDA443B73CE5B05DBD8DA5EEBE0DA635BD40DF9F3D73AEF689F7E5A9BDAE082E3ADF41B6BC45F833BCB0DB473D5881223B23F297BB9DB957BD34EB8BBDAF68D63CB38DC6BD6946243CCD8ACBBD20AF443AEB2745BCDCB757BD71B29CBCD40AE0BA781E133D6845523C4B8C49BD109E5F3CDF0A8ABC7760063CC6BD82BD9BD29D3CB6EDAE3CBE9E3C3AD1FC753D82A46B3C879C123DDF8FCDBBEEE1C53CA2CC61BB877C6CBDB824B93BAEFDB7BD815C8BBDD5199B3CCEDF683DB86BF23C50EA7C3D8DADAA3D1FEF4C3D89D2ECBD1262ABBD0073423C9A9C9E3BFD69853D75C575BD085F4FBD188E653DA87636BC4C2BE93D700E7CBCECDFE6BDC02956BC6092EB3DA2AFBA3D630FEA3C972660BCB53335BCF0ED543D5EE16FBD62AB96BD20ABE2BD105BF0BDB6E50D3B57E25C3D110E69BC6834F2BD1E5E9A3D23A4773D307BB2BCCA5C173D92A931BD1988563D3845A2BCE25D7C3DC6A940BD091E1ABD82D4B4BB81AF8C3C2F249E3DBBD398BD0FBDCABCBA4195BD8CDB02BD99565CBD0C658A3C3EB96A3C6D393F3D69FC423C2FD2D4BD885992BD0BBE4B093CC1EC3D6A4ED8BC0BF3CBBDB2F3E43CC19C173CF1E4A1BD12B14C3B73786C3BF33D843D2947893DF4101DBD9BE06C3D4817273D4F40723D1003A33B93AB2A3D4755C83D5F2296BC0C19A13D0EA57AB96B708B3C371C773DBD0EEC3CB12268BCFE4D6FBDD5607C3D4068413D0F73BAB98E3F613CD59F8D3C3456773CA50402BC0E01F3BC88E276BBCCC8C2BCDFA30C3C8FCF3D3DE862C1BD0B2562BD15CE613DB6DF0C3D47039A3CF61A7E3D829CBE3D2BDDAB3D6D8996BDA5123FBCC0EDE43CFEBB80BB8FEE0F3D93365D3CFA6455390672503C5BC0D3BC6C5571BC71066ABC15DA4EBCFAD99BBB5237D5BB759CB63C0918903A81FAF13DC11E023D0436F13C7BC8D73D65BF223E1090B13CA59FF2BBDF1B2B3D2D2E91BC09817C3C50D8C7BD3E751C3C47C897BCD745CE3D3AF998BD4D2746BAC1AF633DE781DB3DCB36623D6F43303C7159493DAC04AF3CE9D9A8BD51F6C43C2E608DBDCA84C63DA73CB83D844D623C24FC113D74E400BD2F1699BC97ED9C3C2C69FE3D55B2A13D977DA1B286744FBD66746FBCF0E5083D210AE43D755BE73D4E92A9BCC0C4EEBC35AB373D1F4A9C3C31861B3C8982993CAF64D6BCAC9C3FBD9E4F53BCBB82EC3D50F0A9BC71C7F73D18AE163CB4667FBCBB83A2BD96F952BC3835C53D2051903BE80D5CBCB499B1BCBE6BEF3D2DF035BC9AAAC93D02B04CBD7EDA4CBCC17865BC6760303D0D86663CA575BB3D2AFD03BD44F75ABDECE0B9BDF9191B3CE6412BBCAD4B6ABCD5A8AABD22AF8BBE22884CBD6ED43ABD00D8F8BC8ACB7F3D8EAC46BE014897BB8D9C75BD6E49963CC89BE83C82432EBD029EF53C710B223D3748F63ADBE2563C809D243C0614A0BC8A1DB1BCAF4D5FBD25D0563DBC5215BDD4A9A5BDBC4EE23D1F04A1');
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
INSERT INTO "collections" VALUES('col_409aa01bba2e6789cd1d','acme','ann','Help desk','Règles',NULL,'{"hybridSearch":{"alpha":0.6}}','2026-12-31T04:01:50.056Z');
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
INSERT INTO "documents" VALUES('doc_f574f0f74683451c8224','col_409aa01bba2e6789cd1d','refund.md',NULL,NULL,'1b92e160bd3afbafff28084200506636b9faca9d32e99ff707ccf94ea9a2df50',21,'{"version":1,"extractionMethod":"markdown","chunking":{"strategy":"default","strategyReason":"default-fallback","chunksCreated":1,"avgChars":21.0,"minChars":21,"maxChars":21},"embedding":{"provider":"local","model":"all-MiniLM-L6-v2","multimodal":false,"vectorDims":384},"durations":{"extractMs":22.0,"chunkMs":65.0,"embedMs":1558.0,"totalMs":1645.0},"warnings":[]}','2026-12-31T04:01:52.897Z');
INSERT INTO "documents" VALUES('doc_ccc1f4eee0de27585c02','col_409aa01bba2e6789cd1d','refund.md',NULL,NULL,'a2bf126b847a58bede8bcfe1f51d455567e98e081cb010d2ec706aabf35efa93',21,'{"version":1,"extractionMethod":"markdown","chunking":{"strategy":"default","strategyReason":"default-fallback","chunksCreated":1,"avgChars":21.0,"minChars":21,"maxChars":21},"embedding":{"provider":"local","model":"all-MiniLM-L6-v2","multimodal":false,"vectorDims":384},"durations":{"extractMs":0.0,"chunkMs":0.0,"embedMs":23.0,"totalMs":23.0},"warnings":["An earlier document has the same name and another text; both are searched."]}','2026-12-31T04:01:53.129Z');
INSERT INTO "documents" VALUES('doc_bd938c6f07d2dfdddda0','col_409aa01bba2e6789cd1d','prices.csv',NULL,NULL,'214792a19015619be25f43f76d958985ea61cab6572626b474a8f98e3f05938c',16,'{"version":1,"extractionMethod":"csv","chunking":{"strategy":"csv-row-grouped","strategyReason":"auto","chunksCreated":1,"avgChars":19.0,"minChars":19,"maxChars":19},"embedding":{"provider":"local","model":"all-MiniLM-L6-v2","multimodal":false,"vectorDims":384},"durations":{"extractMs":0.0,"chunkMs":44.0,"embedMs":12.0,"totalMs":56.0},"warnings":[]}','2026-12-31T04:01:53.289Z');
CREATE TABLE evaluations (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "evaluations" VALUES('eval_5d3a8bd4c417a10aae11','acme','ann',1,3,'{"id":"eval_5d3a8bd4c417a10aae11","collectionId":"col_409aa01bba2e6789cd1d","status":"completed","numQuestions":1,"parentEvaluationId":null,"progress":null,"score":100.0,"retrievalHitRate":1.0,"avgJudgeOverall":null,"createdAt":"2026-12-31T04:01:53.603Z","startedAt":"2026-12-31T04:01:53.806Z","completedAt":"2026-12-31T04:01:54.325Z","result":{"aggregate":{"numQuestions":1,"score":100.0,"retrievalHitRate":1.0,"avgRetrievalRank":1.0,"avgJudgeOverall":null,"avgCorrectness":null,"avgCompleteness":null,"avgGroundedness":null},"queries":[{"question":{"id":"q_81d581c10a525a90a4f8","query":"How long do refunds take?","expectedKeywords":["14 days"]},"retrievedChunkIds":["doc_ccc1f4eee0de27585c02-0","doc_f574f0f74683451c8224-0"],"topResultPreview":"Refunds take 14 days.","retrievalHit":true,"retrievalRank":1}]}}');
CREATE TABLE execution_events (
  id           INTEGER PRIMARY KEY,
  execution_id TEXT NOT NULL REFERENCES executions ON DELETE CASCADE,
  document     TEXT NOT NULL
);
INSERT INTO "execution_events" VALUES(1,'exe_91a00165dde920d7e2e0','{"type":"start","executionId":"exe_91a00165dde920d7e2e0","timestamp":"2026-12-31T04:01:54.630Z"}');
INSERT INTO "execution_events" VALUES(2,'exe_91a00165dde920d7e2e0','{"type":"node_start","executionId":"exe_91a00165dde920d7e2e0","timestamp":"2026-12-31T04:01:54.666Z","nodeId":"ask","nodeType":"trigger.manual","label":"ask"}');
INSERT INTO "execution_events" VALUES(3,'exe_91a00165dde920d7e2e0','{"type":"node_output","executionId":"exe_91a00165dde920d7e2e0","timestamp":"2026-12-31T04:01:54.670Z","nodeId":"ask","nodeType":"trigger.manual","label":"ask","output":{"query":"tea price"}}');
INSERT INTO "execution_events" VALUES(4,'exe_91a00165dde920d7e2e0','{"type":"node_complete","executionId":"exe_91a00165dde920d7e2e0","timestamp":"2026-12-31T04:01:54.674Z","nodeId":"ask","nodeType":"trigger.manual","label":"ask","status":"completed"}');
INSERT INTO "execution_events" VALUES(5,'exe_91a00165dde920d7e2e0','{"type":"node_start","executionId":"exe_91a00165dde920d7e2e0","timestamp":"2026-12-31T04:01:54.675Z","nodeId":"find","nodeType":"rag.retrieve","label":"find"}');
INSERT INTO "execution_events" VALUES(6,'exe_91a00165dde920d7e2e0','{"type":"node_output","executionId":"exe_91a00165dde920d7e2e0","timestamp":"2026-12-31T04:01:54.700Z","nodeId":"find","nodeType":"rag.retrieve","label":"find","output":[{"id":"doc_bd938c6f07d2dfdddda0-0","content":"item: Tea; price: 3","score":0.8718,"source":"prices.csv","sourceType":"document","type":"text","documentId":"doc_bd938c6f07d2dfdddda0","chunkIndex":0}]}');
INSERT INTO "execution_events" VALUES(7,'exe_91a00165dde920d7e2e0','{"type":"node_complete","executionId":"exe_91a00165dde920d7e2e0","timestamp":"2026-12-31T04:01:54.705Z","nodeId":"find","nodeType":"rag.retrieve","label":"find","status":"completed"}');
INSERT INTO "execution_events" VALUES(8,'exe_91a00165dde920d7e2e0','{"type":"node_start","executionId":"exe_91a00165dde920d7e2e0","timestamp":"2026-12-31T04:01:54.708Z","nodeId":"answer","nodeType":"output.response","label":"answer"}');
INSERT INTO "execution_events" VALUES(9,'exe_91a00165dde920d7e2e0','{"type":"node_output","executionId":"exe_91a00165dde920d7e2e0","timestamp":"2026-12-31T04:01:54.709Z","nodeId":"answer","nodeType":"output.response","label":"answer","output":[{"id":"doc_bd938c6f07d2dfdddda0-0","content":"item: Tea; price: 3","score":0.8718,"source":"prices.csv","sourceType":"document","type":"text","documentId":"doc_bd938c6f07d2dfdddda0","chunkIndex":0}]}');
INSERT INTO "execution_events" VALUES(10,'exe_91a00165dde920d7e2e0','{"type":"node_complete","executionId":"exe_91a00165dde920d7e2e0","timestamp":"2026-12-31T04:01:54.710Z","nodeId":"answer","nodeType":"output.response","label":"answer","status":"completed"}');
INSERT INTO "execution_events" VALUES(11,'exe_91a00165dde920d7e2e0','{"type":"complete","executionId":"exe_91a00165dde920d7e2e0","timestamp":"2026-12-31T04:01:54.728Z","status":"completed","output":{"result":[{"id":"doc_bd938c6f07d2dfdddda0-0","content":"item: Tea; price: 3","score":0.8718,"source":"prices.csv","sourceType":"document","type":"text","documentId":"doc_bd938c6f07d2dfdddda0","chunkIndex":0}]}}');
CREATE TABLE executions (
  id              TEXT PRIMARY KEY,
  organization_id TEXT NOT NULL,
  user_id         TEXT NOT NULL,
  workflow_id     TEXT NOT NULL,
  status          TEXT NOT NULL,
  created_at      TEXT NOT NULL,
  document        TEXT NOT NULL
);
INSERT INTO "executions" VALUES('exe_91a00165dde920d7e2e0','acme','ann','wf_3fcfdbe341c1a9745efb','completed','2026-12-31T04:01:54.573Z','{"id":"exe_91a00165dde920d7e2e0","workflowId":"wf_3fcfdbe341c1a9745efb","status":"completed","input":{"query":"tea price"},"output":{"result":[{"id":"doc_bd938c6f07d2dfdddda0-0","content":"item: Tea; price: 3","score":0.8718,"source":"prices.csv","sourceType":"document","type":"text","documentId":"doc_bd938c6f07d2dfdddda0","chunkIndex":0}]},"nodeStates":{"ask":{"status":"completed","type":"trigger.manual","label":"ask","durationMs":7},"find":{"status":"completed","type":"rag.retrieve","label":"find","durationMs":25},"answer":{"status":"completed","type":"output.response","label":"answer","durationMs":2}},"error":null,"errorCode":null,"failedNodeId":null,"triggeredBy":"manual","createdAt":"2026-12-31T04:01:54.573Z","startedAt":"2026-12-31T04:01:54.573Z","completedAt":"2026-12-31T04:01:54.727Z"}');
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
INSERT INTO "flyway_schema_history" VALUES(1,'1','collections','SQL','V1__collections.sql',-1119934358,'','2026-12-31 04:01:45.547',27,1);
INSERT INTO "flyway_schema_history" VALUES(2,'100','workflows','SQL','V100__workflows.sql',691732445,'','2026-12-31 04:01:45.619',16,1);
INSERT INTO "flyway_schema_history" VALUES(3,'101','traces','SQL','V101__traces.sql',556925473,'','2026-12-31 04:01:45.637',1,1);
INSERT INTO "flyway_schema_history" VALUES(4,'102','trace filters','SQL','V102__trace_filters.sql',1946761145,'','2026-12-31 04:01:45.677',1,1);
INSERT INTO "flyway_schema_history" VALUES(5,'200','agents skills widgets','SQL','V200__agents_skills_widgets.sql',216106682,'','2026-12-31 04:01:45.714',2,1);
INSERT INTO "flyway_schema_history" VALUES(6,'201','chats and evaluations','SQL','V201__chats_and_evaluations.sql',-452108119,'','2026-12-31 04:01:45.763',2,1);
CREATE TABLE skills (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "skills" VALUES('skill_d679eb03e5fa3df801e5','acme','ann',1,1,'{"id":"skill_d679eb03e5fa3df801e5","name":"Cite","instructions":"Cite the clause.","examples":[],"builtinTools":[],"mcpServerRefs":[],"workflowToolRefs":[],"status":"published","createdByUserId":"ann","createdAt":"2026-12-31T04:01:53.751Z","updatedAt":"2026-12-31T04:01:53.751Z"}');
CREATE TABLE traces (
  id              TEXT PRIMARY KEY,
  organization_id TEXT NOT NULL,
  user_id         TEXT NOT NULL,
  -- The summary is kept apart from the spans, so that a list reads little.
  summary         TEXT NOT NULL,
  detail          TEXT NOT NULL
);
INSERT INTO "traces" VALUES('trc_fb95e1d40b668cda66a0','acme','ann','{"id":"trc_fb95e1d40b668cda66a0","kind":"evaluation","name":"Evaluation eval_5d3a8bd4c417a10aae11","status":"completed","error":null,"startedAt":"2026-12-31T04:01:53.671Z","durationMs":583}','{"input":{"evaluationId":"eval_5d3a8bd4c417a10aae11"},"output":{"numQuestions":1,"score":100.0,"retrievalHitRate":1.0,"avgRetrievalRank":1.0,"avgJudgeOverall":null,"avgCorrectness":null,"avgCompleteness":null,"avgGroundedness":null},"spans":[{"id":"span_1","name":"Retrieve","kind":"retrieval","status":"completed","input":"How long do refunds take?","output":[{"id":"doc_ccc1f4eee0de27585c02-0","content":"Refunds take 14 days.","score":0.7021,"source":"refund.md","sourceType":"document","type":"text","documentId":"doc_ccc1f4eee0de27585c02","chunkIndex":0},{"id":"doc_f574f0f74683451c8224-0","content":"Refunds take 30 days.","score":0.694,"source":"refund.md","sourceType":"document","type":"text","documentId":"doc_f574f0f74683451c8224","chunkIndex":0}],"startedAt":"2026-12-31T04:01:53.816Z","durationMs":354}]}');
INSERT INTO "traces" VALUES('trc_f4f94ee7b4df80899715','acme','ann','{"id":"trc_f4f94ee7b4df80899715","kind":"workflow","name":"Ask","status":"completed","workflowId":"wf_3fcfdbe341c1a9745efb","executionId":"exe_91a00165dde920d7e2e0","error":null,"startedAt":"2026-12-31T04:01:54.604Z","durationMs":110}','{"input":{"query":"tea price"},"output":{"result":[{"id":"doc_bd938c6f07d2dfdddda0-0","content":"item: Tea; price: 3","score":0.8718,"source":"prices.csv","sourceType":"document","type":"text","documentId":"doc_bd938c6f07d2dfdddda0","chunkIndex":0}]},"spans":[{"id":"span_1","name":"ask","kind":"node","status":"completed","nodeId":"ask","input":{},"output":{"query":"tea price"},"error":null,"startedAt":"2026-12-31T04:01:54.666Z","durationMs":7},{"id":"span_2","name":"find","kind":"node","status":"completed","nodeId":"find","input":{"query":{"query":"tea price"}},"output":[{"id":"doc_bd938c6f07d2dfdddda0-0","content":"item: Tea; price: 3","score":0.8718,"source":"prices.csv","sourceType":"document","type":"text","documentId":"doc_bd938c6f07d2dfdddda0","chunkIndex":0}],"error":null,"startedAt":"2026-12-31T04:01:54.675Z","durationMs":25},{"id":"span_3","name":"answer","kind":"node","status":"completed","nodeId":"answer","input":{"value":[[{"id":"doc_bd938c6f07d2dfdddda0-0","content":"item: Tea; price: 3","score":0.8718,"source":"prices.csv","sourceType":"document","type":"text","documentId":"doc_bd938c6f07d2dfdddda0","chunkIndex":0}]]},"output":[{"id":"doc_bd938c6f07d2dfdddda0-0","content":"item: Tea; price: 3","score":0.8718,"source":"prices.csv","sourceType":"document","type":"text","documentId":"doc_bd938c6f07d2dfdddda0","chunkIndex":0}],"error":null,"startedAt":"2026-12-31T04:01:54.708Z","durationMs":2}]}');
CREATE TABLE widget_messages (
    widget_id TEXT NOT NULL REFERENCES widgets (id) ON DELETE CASCADE,
    session_id TEXT NOT NULL,
    answered_at TEXT NOT NULL
);
CREATE TABLE widgets (
    id TEXT PRIMARY KEY,
    organization_id TEXT NOT NULL,
    user_id TEXT NOT NULL,
    user_scoped INTEGER NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "widgets" VALUES('widget_0a9d46c0b604c6ac6e89','acme','ann',1,1,'{"id":"widget_0a9d46c0b604c6ac6e89","name":"Help","agentId":"agent_9fdd28d2e27485912259","publicKey":"wk_09983526394b2156359bbe6af2e2c689d87a6f801cc12383","allowedOrigins":[],"llmSource":"inherit","isActive":true,"createdAt":"2026-12-31T04:01:54.180Z","updatedAt":"2026-12-31T04:01:54.180Z"}');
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
INSERT INTO "workflows" VALUES('wf_3fcfdbe341c1a9745efb','acme','ann',1,1,'{"id":"wf_3fcfdbe341c1a9745efb","name":"Ask","graph":{"nodes":[{"id":"ask","type":"trigger.manual","position":{"x":0.0,"y":0.0},"data":{"label":"ask","config":{}}},{"id":"find","type":"rag.retrieve","position":{"x":0.0,"y":0.0},"data":{"label":"find","config":{"collectionId":"col_409aa01bba2e6789cd1d","topK":1}}},{"id":"answer","type":"output.response","position":{"x":0.0,"y":0.0},"data":{"label":"answer","config":{}}}],"edges":[{"id":"e1","source":"ask","target":"find"},{"id":"e2","source":"find","target":"answer"}]},"isActive":true,"createdAt":"2026-12-31T04:01:54.393Z","updatedAt":"2026-12-31T04:01:54.393Z"}');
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
