"""What each northern customer has spent. The host adds the API's token, and the tenant to the query."""

import json
from urllib.request import urlopen

orders = []
page = 1
while page is not None:
    with urlopen(f"{inputs['api']}/v1/orders?page={page}") as response:
        body = json.load(response)
    orders += body["orders"]
    page = body["next"]
log.info("Fetched the orders", {"count": len(orders)})

cents_by_customer = {
    customer["name"]: sum(order["cents"] for order in orders if order["customer"] == customer["id"])
    for customer in db.findCustomers(region="north")
}

{"orders": len(orders), "centsByCustomer": cents_by_customer}
