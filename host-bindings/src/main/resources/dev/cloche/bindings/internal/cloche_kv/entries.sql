create table if not exists cloche_kv_owners (
  tenant varchar not null, user_name varchar not null, writes bigint not null,
  primary key (tenant, user_name));
create table if not exists cloche_kv_entries (
  tenant varchar not null, user_name varchar not null, entry_key bytea not null,
  entry_value varchar not null, entry_bytes bigint not null,
  primary key (tenant, user_name, entry_key));

create table if not exists cloche_kv_schema (version integer primary key);
insert into cloche_kv_schema (version) select 1 where not exists (select 1 from cloche_kv_schema);

create table if not exists cloche_kv_migrations (
  id numeric(20, 0) primary key, applied_at varchar not null, description varchar not null);
