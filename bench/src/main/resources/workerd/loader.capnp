using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "loader")],
  services = [(
    name = "loader",
    worker = (
      compatibilityDate = "2026-01-01",
      modules = [(name = "loader.js", esModule = embed "loader.js")],
      bindings = [(name = "loader", workerLoader = ()), (name = "sales", text = embed "sales.csv")],
    ),
  )],
);
