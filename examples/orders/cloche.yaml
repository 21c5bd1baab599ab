# ORDERS_API=https://... ORDERS_TOKEN=... \
#   ./cloche run examples/orders/summary.js --config examples/orders/cloche.yaml \
#   --input '{"api": "https://..."}'
#
# The API answers GET /v1/orders?page=N with {"orders": [{"customer", "cents"}], "next": N or null}.
tenant: acme
user: u-17

http:
  allow:
    - origin: {env: ORDERS_API}
      pathPrefixes: [/v1/orders]
      secretHeaders:
        Authorization: {env: ORDERS_TOKEN, prefix: "Bearer "}
      allowPrivateAddresses: true # Only so that the API may run on loopback.

databases:
  shop:
    url: jdbc:h2:mem:shop
    setupScript: shop.sql

sql:
  db:
    database: shop
    statements:
      findCustomers:
        description: Returns the id and name of each customer in a region.
        sql: select id, name from customers where tenant = :tenant and region = :region
        parameters: {region: text}

logger: {}
