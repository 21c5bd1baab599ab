create table customers (tenant varchar, id integer, name varchar, region varchar);

insert into customers values
  ('acme', 1, 'Fjord Supplies', 'north'),
  ('acme', 2, 'Birch & Co', 'north'),
  ('acme', 3, 'Olive Works', 'south'),
  ('zeta', 3, 'Another tenant''s customer', 'north');
