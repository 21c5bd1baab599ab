create table if not exists cloche_sessions (
  id varchar primary key, kind varchar not null, tenant varchar not null, user_name varchar not null,
  language varchar not null, metadata varchar not null,
  created bigint not null, used bigint not null, idle bigint not null, max_life bigint not null,
  check_at bigint not null, leased_until bigint not null, version bigint not null,
  image varchar not null, units bigint not null, manifest bytea not null);
create index if not exists cloche_sessions_by_owner on cloche_sessions (tenant, user_name, kind, id);
create index if not exists cloche_sessions_by_check on cloche_sessions (check_at);
create index if not exists cloche_sessions_by_image on cloche_sessions (image);

create table if not exists cloche_sessions_chunks (
  id varchar not null references cloche_sessions (id) on delete cascade, name varchar not null,
  contents bytea not null, primary key (id, name));

create table if not exists cloche_sessions_held (
  tenant varchar not null, kind varchar not null, entries bigint not null, units bigint not null,
  primary key (tenant, kind));

create table if not exists cloche_sessions_schema (version integer primary key);
insert into cloche_sessions_schema (version) select 1 where not exists (select 1 from cloche_sessions_schema);

create table if not exists cloche_sessions_migrations (
  id numeric(20, 0) primary key, applied_at varchar not null, description varchar not null);
