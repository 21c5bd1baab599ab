CREATE TABLE cloche_audit (
    place bigint NOT NULL,
    id character varying NOT NULL,
    tenant bytea NOT NULL,
    user_name bytea,
    time_millis bigint NOT NULL,
    record character varying NOT NULL
);
ALTER TABLE cloche_audit ALTER COLUMN place ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME cloche_audit_place_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE cloche_audit_schema (
    version integer NOT NULL
);
CREATE TABLE cloche_kv_entries (
    tenant character varying NOT NULL,
    user_name character varying NOT NULL,
    entry_key bytea NOT NULL,
    entry_value character varying NOT NULL,
    entry_bytes bigint NOT NULL
);
CREATE TABLE cloche_kv_owners (
    tenant character varying NOT NULL,
    user_name character varying NOT NULL,
    writes bigint NOT NULL
);
CREATE TABLE cloche_kv_schema (
    version integer NOT NULL
);
INSERT INTO cloche_audit OVERRIDING SYSTEM VALUE VALUES (1, '01a2b757-0c49-7a85-813b-5209d3706530', '\x00610063006d0065', '\x0061006e006e', 1798372265036, '{"version":1,"id":"01a2b757-0c49-7a85-813b-5209d3706530","time":"2026-12-27T11:51:05.036047932Z","tenant":"acme","user":"ann","parentId":null,"action":null,"language":"js","function":null,"code":"kv.set(\"clé\", {n: 12345678901234567890n})","codeSha256":"3497a97f360b31a29e355c6070c2a02f0c82305c24c91b2526c6bc9b790fd4cc","tier":"isolate","grants":["kv.delete","kv.get","kv.list","kv.set"],"status":"ok","error":null,"calls":[{"name":"kv.set","durationMs":122.00574,"outcome":"ok"}],"usage":{"wallMs":159.813645,"fuel":12912,"memoryBytes":9308244,"hostCalls":1}}');
INSERT INTO cloche_audit OVERRIDING SYSTEM VALUE VALUES (2, '01a2b757-0d2c-78d6-a2df-9318dacbdbd2', '\x00610063006d0065', NULL, 1798372265260, '{"version":1,"id":"01a2b757-0d2c-78d6-a2df-9318dacbdbd2","time":"2026-12-27T11:51:05.260675101Z","tenant":"acme","user":null,"parentId":null,"action":null,"language":"cobol","function":null,"code":"STOP RUN.","codeSha256":"f61f5d2b19a3d909d92358241f2262ae44a48144a9f89916fb18ebb9e578d128","tier":null,"grants":["kv.delete","kv.get","kv.list","kv.set"],"status":"refused","error":{"name":"InvalidJobException","message":"language: ''cobol'' is not available. Use one of: javascript, python, typescript, wasm.","line":null,"stack":null,"limit":null},"calls":[],"usage":null}');
INSERT INTO cloche_audit OVERRIDING SYSTEM VALUE VALUES (3, '01a2b757-0d58-7489-b509-8ddd0f9fddbc', '\x00610063006d0065', NULL, 1798372265305, '{"version":1,"id":"01a2b757-0d58-7489-b509-8ddd0f9fddbc","time":"2026-12-27T11:51:05.305507080Z","tenant":"acme","user":null,"parentId":null,"action":null,"language":"js","function":null,"code":"throw new Error(\"\\0\")","codeSha256":"23dac74b3e9df10a6d03ba0f294fd9442a3c6fb1581602db01faa8967e986c01","tier":"isolate","grants":["kv.delete","kv.get","kv.list","kv.set"],"status":"error","error":{"name":"Error","message":"\u0000","line":1,"stack":"    at <eval> (main.js:1:15)","limit":null},"calls":[],"usage":{"wallMs":38.532387,"fuel":13379,"memoryBytes":9308244,"hostCalls":0}}');
INSERT INTO cloche_audit_schema VALUES (1);
INSERT INTO cloche_kv_entries VALUES ('acme', 'ann', '\x636cc3a9', '{"n":{"$integer":"12345678901234567890"}}', 45);
INSERT INTO cloche_kv_owners VALUES ('acme', 'ann', 1);
INSERT INTO cloche_kv_schema VALUES (1);
SELECT pg_catalog.setval('cloche_audit_place_seq', 3, true);
ALTER TABLE ONLY cloche_audit
    ADD CONSTRAINT cloche_audit_pkey PRIMARY KEY (place);
ALTER TABLE ONLY cloche_audit_schema
    ADD CONSTRAINT cloche_audit_schema_pkey PRIMARY KEY (version);
ALTER TABLE ONLY cloche_kv_entries
    ADD CONSTRAINT cloche_kv_entries_pkey PRIMARY KEY (tenant, user_name, entry_key);
ALTER TABLE ONLY cloche_kv_owners
    ADD CONSTRAINT cloche_kv_owners_pkey PRIMARY KEY (tenant, user_name);
ALTER TABLE ONLY cloche_kv_schema
    ADD CONSTRAINT cloche_kv_schema_pkey PRIMARY KEY (version);
CREATE INDEX cloche_audit_by_id ON cloche_audit USING btree (id);
CREATE INDEX cloche_audit_by_tenant ON cloche_audit USING btree (tenant, place DESC);
