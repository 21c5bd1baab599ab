create table if not exists cloche_audit (
  place bigint generated always as identity primary key, id varchar not null,
  tenant bytea not null, user_name bytea, time_millis bigint not null, record varchar not null);
create index if not exists cloche_audit_by_tenant on cloche_audit (tenant, place desc);

create table if not exists cloche_audit_schema (version integer primary key);
insert into cloche_audit_schema (version) select 1 where not exists (select 1 from cloche_audit_schema);

create table if not exists cloche_audit_migrations (
  id numeric(20, 0) primary key, applied_at varchar not null, description varchar not null);
