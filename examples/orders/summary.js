// What each northern customer has spent. The host adds the API's token, and the tenant to the query.
const orders = [];
for (let page = 1; page !== null; ) {
  const response = await fetch(`${input.api}/v1/orders?page=${page}`);
  if (!response.ok) throw new Error(`The API answered ${response.status}`);
  const body = await response.json();
  orders.push(...body.orders);
  page = body.next;
}
await log.info("Fetched the orders", { count: orders.length });

const centsByCustomer = {};
for (const { id, name } of await db.findCustomers({ region: "north" })) {
  const own = orders.filter((order) => order.customer === id);
  centsByCustomer[name] = own.reduce((sum, order) => sum + order.cents, 0);
}

return { orders: orders.length, centsByCustomer };
