-- A spool may send a record twice, and the second must be refused.
create unique index if not exists cloche_audit_once on cloche_audit (id);
drop index if exists cloche_audit_by_id;

create table if not exists cloche_audit_identity (place integer primary key, token varchar not null);
