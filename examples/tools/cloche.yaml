# ./cloche mcp --config examples/tools/cloche.yaml
tenant: acme
databases:
  shop: {url: "jdbc:h2:mem:shop", setupScript: ../orders/shop.sql}
sql:
  db:
    database: shop
    statements:
      findCustomers:
        description: Returns the id and name of each customer in a region.
        sql: select id, name from customers where tenant = :tenant and region = :region
        parameters: {region: text}
